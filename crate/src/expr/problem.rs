use std::ops::Range;

use crate::definition::{Diagnostic, Path};

/// A mistake in one expression, before it is known where in the document that stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// Bytes of the expression.
    pub span: Range<usize>,
    /// Boxed to keep the parser's results, and so its stack frames, small.
    pub diagnostic: Box<Diagnostic>,
}

impl Problem {
    #[cold]
    #[inline(never)]
    pub fn new(code: &'static str, span: &Range<usize>, message: &str, help: &str) -> Self {
        Self::at(span, Diagnostic::error(code, &Path::ROOT, message).help(help))
    }

    /// From a diagnostic whose own path does not matter, such as one from `Reader::unknown`.
    pub fn at(span: &Range<usize>, diagnostic: Diagnostic) -> Self {
        Self { span: span.clone(), diagnostic: Box::new(diagnostic) }
    }

    /// Text to put in place of the span.
    pub fn fix(mut self, fix: &str) -> Self {
        self.diagnostic.fix = Some(fix.to_owned());
        self
    }

    pub fn into_diagnostic(self, path: &Path, source: &str) -> Diagnostic {
        Diagnostic { path: path.to_string(), ..self.diagnostic.within(source, self.span) }
    }
}
