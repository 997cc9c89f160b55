import peggy from 'peggy';

/** Lets the build and the tests import a grammar as its parser. */
export const grammars = {
  name: 'peggy',
  transform(source, id) {
    if (!id.endsWith('.peggy')) return undefined;
    const code = peggy.generate(source, { output: 'source', format: 'es', allowedStartRules: ['*'] });
    return { code, map: null, moduleType: 'js' };
  },
};
