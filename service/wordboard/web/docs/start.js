SwaggerUIBundle({
  dom_id: "#docs",
  url: "openapi.json",
  validatorUrl: null, // it would send the contract's address to another site
  syntaxHighlight: false, // colouring a long answer, such as a word list, freezes the tab
  tryItOutEnabled: true,
  deepLinking: true,
  defaultModelsExpandDepth: 0,
});
