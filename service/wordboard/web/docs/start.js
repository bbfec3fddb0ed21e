const MOST_SHOWN = 20_000; // characters: laying out and colouring a whole word list would freeze the tab

const cutShort = (Original, { React }) => (props) => {
  const text = props.children;
  if (!(text?.length > MOST_SHOWN)) return React.createElement(Original, props);
  const notice = `Only the start is shown. Download has all ${text.length.toLocaleString("en")} characters.`;
  return React.createElement(
    React.Fragment,
    null,
    React.createElement("p", null, notice),
    React.createElement(Original, props, text.slice(0, MOST_SHOWN)),
  );
};

SwaggerUIBundle({
  dom_id: "#docs",
  url: "openapi.json",
  validatorUrl: null, // it would send the contract's address to another site
  tryItOutEnabled: true,
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  plugins: [() => ({ wrapComponents: { SyntaxHighlighter: cutShort } })],
});
