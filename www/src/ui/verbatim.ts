/** Attributes for a field that takes code or names, so that a phone's keyboard leaves them as they are typed. */
export const VERBATIM = {
  autocomplete: "off",
  autocapitalize: "off",
  // In lower case Preact would set the element's boolean property, to which "off" means true. This sets the attribute.
  autoCorrect: "off",
  spellcheck: false,
} as const;
