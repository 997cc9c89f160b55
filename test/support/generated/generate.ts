import { seededRandom } from '../../../src/base/random.ts';
import { RULES, SPELLINGS } from './grammar.ts';

/** A production as a list of texts and choices, where a choice is a list of such lists. */
function parse(production) {
  const tokens = production.split(/( =>|[<¦>])/);
  function choice() {
    const options = [[]];
    for (let token; (token = tokens.shift()) !== undefined && token !== '>';) {
      if (token === '¦') options.push([]);
      else options.at(-1).push(token === '<' ? choice() : token);
    }
    return options;
  }
  return choice()[0];
}

const PRODUCTIONS = Object.fromEntries(
  Object.entries(RULES).map(([name, rows]) => [name, rows.map((row) => row.map(parse))]),
);
const OPERATORS = new RegExp(Object.keys(SPELLINGS).join('|'), 'g');

/** The body of a step function. */
export function generate(seed) {
  const draw = seededRandom(seed);
  const below = (bound) => Number(draw(BigInt(bound)));
  const pick = (options) => options[below(options.length)];
  let productions = 0;

  function apply(rule, depth) {
    const [ending, nesting] = PRODUCTIONS[rule];
    const nests = nesting && below(5) >= depth + (rule === 'statement' ? 3 : 1);
    return expand(
      pick(nests ? nesting : ending),
      depth + Number(nests || depth > 0) / (nests ? 1 : 4),
      productions++,
    );
  }
  const expand = (parts, depth, id) =>
    parts
      .map((part) => {
        if (typeof part === 'string') return part.replaceAll('§', id);
        return part.length === 1 ? apply(part[0][0], depth) : expand(pick(part), depth, id);
      })
      .join('');
  return apply('program', 0).replace(OPERATORS, (name) => SPELLINGS[name]);
}
