// UPPAAL's declaration language, without clocks and channels. The nodes are described in ast.ts.
{{
  /** Loosest first. All are left-associative. */
  const LEVELS = [
    ['||', 'imply', 'xor'], ['&&'], ['|'], ['^'], ['&'], ['==', '!='], ['<', '<=', '>=', '>'],
    ['<?', '>?'], ['<<', '>>'], ['+', '-'], ['*', '/', '%'], ['**'],
  ];
  const LEVEL = new Map(LEVELS.flatMap((operators, level) => operators.map((operator) => [operator, level])));
  const SYMBOL = { and: '&&', or: '||', not: '!', ':=': '=' };
  const RESERVED = new Set(`after_update and assign before_update bool break broadcast case chan clock commit
    const continue deadlock default do double else enum exists false for forall guard if imply init int invariant
    location maxE meta minE not or Pr priority process progress rate return scalar select state string struct sum
    switch sync system trans true typedef urgent void while xor`.split(/\s+/));

  function byPrecedence(head, tail) {
    const operands = [head];
    const waiting = [];
    function reduceWhile(level) {
      while (waiting.length > 0 && LEVEL.get(waiting.at(-1).operator) >= level) {
        const [left, right] = operands.splice(-2);
        const range = [left.range[0], right.range[1]];
        operands.push({ ...waiting.pop(), type: 'BinaryExpression', left, right, range });
      }
    }
    for (const [{ operator }, operand] of tail) {
      reduceWhile(LEVEL.get(operator));
      waiting.push({ operator });
      operands.push(operand);
    }
    reduceWhile(0);
    return operands[0];
  }
}}
{
  function node(type, fields) {
    const { start, end } = range();
    return { type, ...fields, range: [options.locate(start), options.locate(end)] };
  }
  const follow = (first, suffixes, key) =>
    suffixes.reduce((inner, outer) => ({ ...outer, [key]: inner, range: [first.range[0], outer.range[1]] }), first);
}

Declarations = _ @(@Declaration _)*
Guard = _ @(@Expression _)?
Updates = _ @Expression|.., Comma| _
Queries = (Inline / "\n")* @(@Query (Inline / "\n")*)*

System
  = _ parts:(@(Instance / Declaration) _)* "system" End _ processes:Name|1.., _ [,<] _| _ ";" _ (Hint _)*
    { return { parts, processes }; }
// A Gantt chart is only drawn, and a progress measure only saves memory. Neither changes an answer.
Hint = ("progress" / "gantt") _ Braces
Braces = "{" (Inline / Braces / [^{}])* "}"
Instance = name:Name _ ":"? "=" _ template:Name _ "(" _ ")" _ ";" { return node('Instance', { name, template }); }

// A query ends with its line, so its text is cut out here and then read as a Formula.
Query = (Inline / [^\n])+ { return range(); }
Formula
  = _ mode:$("A[]" / "E<>" / "A<>") _ test:Expression _ { return { mode, test }; }
  / _ !("A[]" / "E<>" / "A<>") .* { error('only A[], E<> and A<> queries are supported'); }

// Declarations

Declaration
  = word:$("before_update" / "after_update" / "import" / "string" / "process") End { error(`${word} declarations are not supported`); }
  / word:$("dynamic" / "IO") End _ Name _ [({] { error(`${word} declarations are not supported`); }
  / Type _ name:$("__" ("ON_" [A-Z]+ / "BEFORE_UPDATE"i / "AFTER_UPDATE"i) "__"?) _ "("
    { error(`the special function ${name}, which UPPAAL calls by itself, is not supported`); }
  / "typedef" End _ base:Type _ names:Declarator|1.., Comma| _ ";" { return node('Typedef', { base, names }); }
  / base:Type _ name:Name _ "(" _ params:Parameter|.., Comma| _ ")" _ body:Block
    { return node('FunctionDeclaration', { base, name, params, body }); }
  / Variables

Variables = base:Type _ names:Declarator|1.., Comma| _ ";" { return node('Variables', { base, names }); }
Declarator = name:Name sizes:Size* init:(_ ":"? "=" _ @Initialiser)? { return node('Declarator', { name, sizes, init }); }
Parameter
  = base:Type _ reference:"&"? _ name:Name sizes:Size*
    { return node('Parameter', { base, name, sizes, byReference: reference !== null }); }
Size = _ "[" _ @(Integer / Expression) _ "]"
Initialiser = "{" _ items:Initialiser|1.., Comma| _ "}" { return node('List', { items }); } / Expression

Type "a type" = ("meta" End _)? constant:("const" End _)? type:Unqualified { return { ...type, constant: constant !== null }; }
Unqualified
  = Integer
  / "struct" _ "{" _ members:(@Variables _)+ "}" { return node('Struct', { members }); }
  / name:($(("bool" / "void") End) / Name) { return node('Named', { name }); }
Integer = "int" End bounds:(_ "[" _ @Expression Comma @Expression _ "]")? { return node('Integer', { bounds }); }

// Statements

Block
  = "{" _ declarations:(@Declaration _)* body:(@Statement _)* "}" { return node('BlockStatement', { declarations, body }); }

Statement
  = Block
  / ";" { return node('BlockStatement', { declarations: [], body: [] }); }
  / "if" End _ test:Test _ consequent:Statement alternate:(_ "else" End _ @Statement)?
    { return node('IfStatement', { test, consequent, alternate }); }
  / "while" End _ test:Test _ body:Statement { return node('ForStatement', { init: [], test, update: [], body }); }
  / "do" End _ body:Statement _ "while" _ test:Test _ ";" { return node('DoWhileStatement', { test, body }); }
  / "for" End _ over:Over _ body:Statement { return node('RangeStatement', { ...over, body }); }
  / "for" End _ "(" _ Type _ Name { error('UPPAAL has no for (int i …); declare i first, or write for (i : int[a,b])'); }
  / "for" End _ "(" init:Updates ";" test:Guard ";" update:Updates ")" _ body:Statement
    { return node('ForStatement', { init, test, update, body }); }
  / "return" End _ argument:Expression? _ ";" { return node('ReturnStatement', { argument }); }
  / word:$("break" / "continue" / "switch") End { error(`UPPAAL has no ${word} statement`); }
  / expressions:Expression|1.., Comma| _ ";" { return node('ExpressionStatement', { expressions }); }
  / Variables { error('declarations must come before the statements of a block'); }

Test = "(" _ @Expression _ ")"
Over = "(" _ name:Name _ ":" !"=" _ base:Type _ ")" { return { name, base }; }

// Expressions

Expression
  = left:Binary tail:(_ @(Choice / Assignment))? {
      if (!tail) return left;
      return tail.operator
        ? node('AssignmentExpression', { left, ...tail })
        : node('ConditionalExpression', { test: left, ...tail });
    }
Choice = "?" _ consequent:Expression _ ":" _ alternate:Expression { return { consequent, alternate }; }
Assignment = operator:Assigns _ right:Expression { return { operator: SYMBOL[operator] ?? operator, right }; }
Assigns "an operator" = $(("<<" / ">>" / [-+*/%&|^:])? "=" !"=")

Binary = head:Unary tail:(_ @Operator _ @Unary)* { return byPrecedence(head, tail); }
Operator "an operator"
  = !Assigns (("and" / "or" / "imply" / "xor") End / "&&" / "||" / "**" / [<>] "?" / "<<" / ">>" / [<>=!] "=" / [-+*/%&|^<>])
    { return { operator: SYMBOL[text()] ?? text() }; }

Unary
  = operator:Step _ argument:Unary { return node('UpdateExpression', { operator, argument, prefix: true }); }
  / operator:Sign _ argument:Unary { return node('UnaryExpression', { operator: SYMBOL[operator] ?? operator, argument }); }
  / operator:Quantifier _ over:Over _ body:Expression { return node('Quantified', { operator, ...over, body }); }
  / first:Primary suffixes:(_ @Suffix)* step:(_ @Step)? {
      const argument = follow(first, suffixes, 'object');
      return step ? node('UpdateExpression', { operator: step, argument, prefix: false }) : argument;
    }
Step "an operator" = "++" / "--"
Sign "an operator" = $("not" End / [-+!])
Quantifier "a quantifier" = $(("forall" / "exists" / "sum") End)

Suffix
  = "[" _ index:Expression _ "]" { return node('Element', { index }); }
  / "." _ name:Name { return node('Member', { name }); }

Primary
  = Literal
  / [0-9]+ "." [0-9] { error('doubles are not supported'); }
  / "deadlock" End { return node('Identifier', { name: 'deadlock' }); }
  / name:$(Name "." Name) _ "(" args:Updates ")" { return node('Call', { name, args }); }
  / name:Name args:(_ "(" @Updates ")")? { return args ? node('Call', { name, args }) : node('Identifier', { name }); }
  / inner:Test { return { ...inner, range: node().range }; }

Literal "a value"
  = [0-9]+ End !"." { return node('Literal', { value: Number(text()) }); }
  / ("true" / "false") End { return node('Literal', { value: text() === 'true' }); }

Name "a name" = @word:$([A-Za-z_] [A-Za-z0-9_]*) !{ return RESERVED.has(word); }
End = ![A-Za-z0-9_]
Comma = _ "," _
Inline = [ \t\r\u00a0] / "\\" [ \t]* "\n" / "//" [^\n]* / "/*" (!"*/" .)* "*/"
_ "white space" = ([ \t\n]+ / Inline)*
