/** For a file input. It is written out, since `FORMATS` would load the tools entry with the page. */
export const ACCEPT = ".json,.csv,.tsv,.txt,.mmd,.mermaid,.md,.scxml,.xml";
