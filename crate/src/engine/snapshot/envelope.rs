//! Saved data as versioned, checksummed bytes, and those as text.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::definition::Value;
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::engine as say;

/// Plain data for a save file. As JSON it is `{"stateyard": kind, "format": 1, "data": base64}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    /// `machine`, `crowd` or `world`.
    #[serde(rename = "stateyard")]
    pub kind: String,
    /// The version of the layout of `data`.
    pub format: u8,
    /// Base64 of the saved state and its checksum.
    pub data: String,
}

/// A version byte, the value through postcard, and an Adler-32 of both.
pub fn seal(format: u8, value: &impl Serialize) -> Result<Vec<u8>, Error> {
    let length = postcard::experimental::serialized_size(&(format, value)).map_err(|_| Error::out_of_memory())?;
    let mut bytes = zeroes(length + size_of::<u32>())?;
    let (body, checksum) = bytes.split_at_mut(length);
    postcard::to_slice(&(format, value), body).map_err(|_| Error::out_of_memory())?;
    checksum.copy_from_slice(&adler2::adler32_slice(body).to_le_bytes());
    Ok(bytes)
}

/// The inverse of [`seal`].
pub fn unseal<T: DeserializeOwned>(format: u8, bytes: &[u8]) -> Result<T, Error> {
    let (body, checksum) = bytes.split_last_chunk().ok_or_else(damaged)?;
    match body {
        _ if adler2::adler32_slice(body) != u32::from_le_bytes(*checksum) => Err(damaged()),
        [found, rest @ ..] if *found == format => postcard::from_bytes(rest).map_err(|_| damaged()),
        [found, ..] if *found > format => Err(say::newer_snapshot((*found).into(), format.into()).into()),
        _ => Err(damaged()),
    }
}

/// Unlike `vec!`, it does not abort when memory runs out.
fn zeroes(length: usize) -> Result<Vec<u8>, Error> {
    bytemuck::try_zeroed_vec(length).map_err(|()| Error::out_of_memory())
}

fn damaged() -> Error {
    say::damaged_snapshot().into()
}

impl Snapshot {
    /// The format of a machine's or a crowd's.
    pub const FORMAT: u8 = 1;

    /// Wraps saved bytes, such as a world's, as text.
    pub fn new(kind: &str, sealed: &[u8]) -> Result<Snapshot, Error> {
        let mut data = zeroes(sealed.len().div_ceil(3) * 4)?;
        STANDARD.encode_slice(sealed, &mut data).map_err(|_| Error::out_of_memory())?;
        let data = String::from_utf8(data).unwrap_or_default();
        Ok(Snapshot { kind: kind.to_owned(), format: sealed.first().copied().unwrap_or(0), data })
    }

    /// Reads one from parsed JSON. `format` is the newest that the caller can open.
    pub fn from_value(value: &Value, format: u8) -> Result<Snapshot, Error> {
        match ["stateyard", "format", "data"].map(|key| value.get(key)) {
            [Some(_), Some(&Value::Number(found)), _] if found > format.into() => {
                Err(say::newer_snapshot(found, format.into()).into())
            }
            [Some(Value::Text(kind)), Some(&Value::Number(found)), Some(Value::Text(data))] if found.fract() == 0.0 => {
                Ok(Snapshot { kind: kind.clone(), format: found as u8, data: data.clone() })
            }
            [None, _, _] => Err(say::not_a_snapshot().into()),
            _ => Err(damaged()),
        }
    }

    /// The inverse of [`new`](Self::new), if this is a snapshot of that kind.
    pub fn open(&self, kind: &str) -> Result<Vec<u8>, Error> {
        if self.kind == kind {
            let mut bytes = zeroes(base64::decoded_len_estimate(self.data.len()))?;
            let length = STANDARD.decode_slice(&self.data, &mut bytes).unwrap_or(0);
            bytes.truncate(length);
            return if bytes.first() == Some(&self.format) { Ok(bytes) } else { Err(damaged()) };
        }
        let Some(found) = ["machine", "crowd", "world"].into_iter().find(|&it| it == self.kind) else {
            return Err(damaged());
        };
        Err(say::snapshot_of_other_kind(found, kind).into())
    }
}
