use std::ops::Range;

use crate::diagnostic::{Diagnostic, Path};

/// A mistake in one expression, before it is known where in the document that stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// Bytes of the expression.
    pub span: Range<usize>,
    /// Boxed to keep the parser's results, and so its stack frames, small.
    pub diagnostic: Box<Diagnostic>,
}

impl Problem {
    /// A mistake in these bytes of the expression.
    pub fn at(span: &Range<usize>, diagnostic: Diagnostic) -> Self {
        Self { span: span.clone(), diagnostic: Box::new(diagnostic) }
    }

    /// Places it at `path`, where `source` is the expression.
    pub fn into_diagnostic(self, path: &Path, source: &str) -> Diagnostic {
        self.diagnostic.at(path).within(source, self.span)
    }
}
