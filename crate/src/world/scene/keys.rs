//! The keys that a control can be on, by their `KeyboardEvent.code`.

use crate::definition::{Reader, Value};
use crate::diagnostic::Path;
use crate::diagnostic::catalogue::world as say;

/// Those of a full keyboard, but for the letters and digits.
const NAMED: &str = "\
    Space Enter Escape Tab Backspace ArrowUp ArrowDown ArrowLeft ArrowRight ShiftLeft ShiftRight ControlLeft \
    ControlRight AltLeft AltRight MetaLeft MetaRight CapsLock ContextMenu Insert Delete Home End PageUp PageDown \
    Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash PrintScreen \
    ScrollLock Pause NumLock NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadComma \
    NumpadEqual NumpadEnter IntlBackslash IntlRo IntlYen Convert NonConvert KanaMode Lang1 Lang2 F1 F2 F3 F4 F5 F6 \
    F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24";

pub fn read(reader: &mut Reader, value: &Value, path: &Path) -> Option<String> {
    let key = reader.text(value, path)?;
    let mut all = NAMED.to_owned();
    for (family, members) in [(" Key", b'A'..b'Z' + 1), (" Digit", b'0'..b'9' + 1), (" Numpad", b'0'..b'9' + 1)] {
        for member in members {
            all.push_str(family);
            all.push(member.into());
        }
    }
    let codes: Vec<&str> = all.split(' ').collect();
    match key.as_bytes() {
        [b'0'..=b'9'] => Some(format!("Digit{key}")),
        [b'a'..=b'z' | b'A'..=b'Z'] => Some(format!("Key{}", key.to_ascii_uppercase())),
        _ if codes.contains(&key) => Some(key.to_owned()),
        _ => {
            let unknown = reader.suggest(say::no_keyboard_key(key).at(path), key, &codes);
            reader.report(if unknown.fix.is_some() { unknown } else { unknown.help(say::write_keyboard_key()) });
            None
        }
    }
}
