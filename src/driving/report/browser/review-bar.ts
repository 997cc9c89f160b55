// How far the review has got, and the saving and loading of its decisions.
import { formatDecisions, parseDecisions } from './decisions-csv.ts';
import type { Decisions } from './decisions.ts';
import { button, counted, html } from './dom.ts';

function describeProgress(decisions: Decisions): string {
  const [right, wrong] = [decisions.count('right'), decisions.count('wrong')];
  const decided = `${(right + wrong).toLocaleString('en')} of ${counted(decisions.flags.size, 'flag')} decided`;
  if (right + wrong === 0) return decided;
  return `${decided}; ${Math.round((100 * right) / (right + wrong))}% confirmed (${right} right, ${wrong} wrong)`;
}

function save(decisions: Decisions, title: string): void {
  const file = new Blob([formatDecisions(decisions.reviewer, decisions.all())], { type: 'text/csv' });
  const download = `${[title.replace(/\.\w+$/, ''), 'review', decisions.reviewer].filter(Boolean).join('-')}.csv`;
  Object.assign(html('a', ''), { href: URL.createObjectURL(file), download }).click();
}

/** Says what came of it. */
function load(text: string, decisions: Decisions): string {
  const { reviewer, decisions: found } = parseDecisions(text);
  const known = [...found].filter(([flag]) => decisions.flags.has(flag));
  if (known.length === 0) throw new Error("it holds none of this report's flags");
  const replaced = known.filter(([flag, { label, note }]) => {
    const own = decisions.of(flag);
    return (own.label !== '' && own.label !== label) || (own.note !== '' && own.note !== note);
  });
  if (
    replaced.length > 0 &&
    !confirm(`Replace ${counted(replaced.length, 'decision')} made here with the file's?`)
  )
    return 'nothing was loaded';
  decisions.reviewer ||= reviewer;
  decisions.record(known);
  const others = found.size - known.length;
  return `loaded ${counted(known.length, 'decision')}${others > 0 ? `, and left out ${others} on flags that are not in this report` : ''}`;
}

export function reviewBar(decisions: Decisions, title: string, toNextUndecided: () => void): HTMLElement {
  const progress = Object.assign(html('span', 'progress'), { role: 'status' });
  const message = Object.assign(html('p', 'warning'), { role: 'alert' });
  const name = Object.assign(html('input', 'reviewer'), {
    placeholder: 'Your name',
    ariaLabel: 'Your name',
    autocomplete: 'off',
  });
  const picker = Object.assign(html('input', ''), {
    type: 'file',
    accept: '.csv,.tsv,text/csv',
    hidden: true,
  });
  function refresh(): void {
    progress.textContent = describeProgress(decisions);
    name.value = decisions.reviewer;
    if (!decisions.isStored)
      message.textContent = 'This browser is not storing your decisions. Save them before you leave.';
  }
  async function loadChosen(file: File): Promise<void> {
    try {
      message.textContent = `${file.name}: ${load(await file.text(), decisions)}.`;
    } catch (error) {
      message.textContent = `${file.name} was not loaded: ${(error as Error).message}.`;
    }
    picker.value = '';
  }
  name.addEventListener('input', () => (decisions.reviewer = name.value.trim()));
  picker.addEventListener('change', () => picker.files?.[0] && void loadChosen(picker.files[0]));
  decisions.addEventListener('change', refresh);
  refresh();
  return html(
    'div',
    'review-bar',
    progress,
    button('Next undecided', toNextUndecided),
    name,
    button('Save CSV', () => save(decisions, title)),
    button('Load CSV', () => picker.click()),
    picker,
    message,
  );
}
