// One page that needs nothing else. Users' text reaches it only as JSON, and is shown only through text nodes.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packaged } from '../../base/package.ts';
import type { CheckResult } from '../labels/check.ts';
import type { MotionResult } from '../motion/motion.ts';
import { embedded, pageOf } from './page.ts';

/** The page for a result of `check` or of `motion` that was made with `details`. It comes in pieces. */
export function* reportHtml(result: CheckResult | MotionResult): Generator<string> {
  const data = pageOf(result);
  const [script, style] = ['dist/report/page.js', 'src/driving/report/browser/page.css'].map((path) =>
    readFileSync(packaged(path), 'utf8'),
  );
  const allow = (content: string) => `'sha256-${createHash('sha256').update(content).digest('base64')}'`;
  yield `<!doctype html>
<html lang="en" data-generator="stepsweep">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${allow(script)}; style-src ${allow(style)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>stepsweep report</title>
<style>${style}</style>
<body><noscript>This report needs JavaScript.</noscript>
<script type="application/json" id="data">`;
  yield embedded(data);
  yield `</script>\n<script type="module">${script}</script>\n`;
}
