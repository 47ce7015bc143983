//! Characters that input methods and word processors put in place of ASCII ones.

use crate::diagnostic::Message;
use crate::diagnostic::catalogue::definition as say;

/// Unicode's full-width forms lie this far above the ASCII characters, in the same order.
const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;

pub struct LookAlike {
    /// What to type instead.
    pub plain: String,
    /// What it is, such as "a typeset symbol".
    pub kind: Message,
}

impl LookAlike {
    pub fn of(character: char) -> Option<Self> {
        let (plain, kind) = match character {
            '！'..='～' => {
                let plain = char::from_u32(u32::from(character) - FULL_WIDTH_OFFSET)?;
                return Some(Self { plain: plain.into(), kind: say::a_full_width_character() });
            }
            '。' => (".", say::a_full_width_character()),
            '、' => (",", say::a_full_width_character()),
            '《' | '〈' => ("<", say::a_full_width_character()),
            '》' | '〉' => (">", say::a_full_width_character()),
            '【' => ("[", say::a_full_width_character()),
            '】' => ("]", say::a_full_width_character()),
            '\u{3000}' => (" ", say::a_full_width_character()),
            '\u{a0}' => (" ", say::a_non_breaking_space()),
            '‘' | '’' => ("'", say::a_curly_quote()),
            '“' | '”' | '「' | '」' => ("\"", say::a_curly_quote()),
            '≤' => ("<=", say::a_typeset_symbol()),
            '≥' => (">=", say::a_typeset_symbol()),
            '≠' => ("!=", say::a_typeset_symbol()),
            '−' | '–' | '—' => ("-", say::a_typeset_symbol()),
            '×' => ("*", say::a_typeset_symbol()),
            '÷' => ("/", say::a_typeset_symbol()),
            _ => return None,
        };
        Some(Self { plain: plain.into(), kind })
    }
}
