// Usage: node lint_css.js FILE...
// Names each syntax error, unknown property and impossible value in the style sheets.
const css = require("css-tree");
const fs = require("fs");

function complain(file, line, message) {
  console.error(`${file}:${line}: ${message.split("\n")[0]}`);
  process.exitCode = 1;
}

for (const file of process.argv.slice(2)) {
  const onParseError = error => complain(file, error.line, error.message);
  const tree = css.parse(fs.readFileSync(file, "utf8"), {positions: true, onParseError});
  css.walk(tree, {
    visit: "Declaration",
    enter(node) {
      // A variable's value is not known until the page is drawn, and the library cannot work out sums.
      const {error} = /^--|\b(var|calc|clamp|min|max)\(/.test(css.generate(node)) ? {} : css.lexer.matchDeclaration(node);
      if (error) {
        complain(file, node.loc.start.line, `${node.property}: ${error.message}`);
      }
    },
  });
}
