//! Saved data as versioned, checksummed bytes, and those as text.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::definition::text::number_text;
use crate::definition::{Error, Value};

/// Plain data for a save file. As JSON it is `{"stateyard": kind, "format": 1, "data": base64}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    /// `machine`, `crowd` or `world`.
    #[serde(rename = "stateyard")]
    pub kind: String,
    pub format: u8,
    pub data: String,
}

/// A version byte, the value through postcard, and an Adler-32 of both.
pub fn seal(format: u8, value: &impl Serialize) -> Result<Vec<u8>, Error> {
    let mut bytes =
        postcard::serialize_with_flavor(&(format, value), Sink::default()).map_err(|_| Error::out_of_memory())?;
    bytes.extend_from_slice(&adler2::adler32_slice(&bytes).to_le_bytes());
    Ok(bytes)
}

/// A vector that fails, and does not abort, when memory runs out.
#[derive(Default)]
struct Sink {
    bytes: Vec<u8>,
    /// How many of them have been written.
    length: usize,
}

impl Sink {
    #[cold]
    fn grow(&mut self, length: usize) -> Result<(), Error> {
        let mut bytes = zeroes(length.max(512).saturating_add(length / 2))?;
        bytes[..self.bytes.len()].copy_from_slice(&self.bytes);
        self.bytes = bytes;
        Ok(())
    }
}

impl postcard::ser_flavors::Flavor for Sink {
    type Output = Vec<u8>;

    #[inline(never)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        let (start, end) = (self.length, self.length + bytes.len());
        // With room for the checksum.
        if end + 4 > self.bytes.len() {
            self.grow(end).map_err(|_| postcard::Error::SerializeBufferFull)?;
        }
        // Most are a number or a few bytes, for which a block copy is slower.
        let room = &mut self.bytes[start..end];
        match (room.first_chunk_mut::<8>(), bytes.try_into()) {
            (Some(room), Ok(number)) => *room = number,
            _ => (0..bytes.len()).for_each(|index| room[index] = bytes[index]),
        }
        self.length = end;
        Ok(())
    }

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn finalize(mut self) -> postcard::Result<Vec<u8>> {
        self.bytes.truncate(self.length);
        Ok(self.bytes)
    }
}

pub fn unseal<T: DeserializeOwned>(format: u8, bytes: &[u8]) -> Result<T, Error> {
    let (body, checksum) = bytes.split_last_chunk().ok_or_else(damaged)?;
    match body {
        _ if adler2::adler32_slice(body) != u32::from_le_bytes(*checksum) => Err(damaged()),
        [found, rest @ ..] if *found == format => postcard::from_bytes(rest).map_err(|_| damaged()),
        [found, ..] if *found > format => Err(too_new((*found).into(), format)),
        _ => Err(damaged()),
    }
}

fn zeroes(length: usize) -> Result<Vec<u8>, Error> {
    bytemuck::try_zeroed_vec(length).map_err(|()| Error::out_of_memory())
}

pub(super) fn damaged() -> Error {
    Error::new(
        "snapshot",
        "the snapshot is damaged",
        "Store all that `snapshot()` returns, and pass it back unchanged.",
    )
}

fn too_new(found: f64, known: u8) -> Error {
    let message = format!("the snapshot has format {}, and this version reads format {known}", number_text(found));
    Error::new("snapshot", &message, "Update Stateyard to open it.")
}

impl Snapshot {
    /// The format of a machine's or a crowd's.
    pub const FORMAT: u8 = 1;

    /// From what [`seal`] returned.
    pub fn new(kind: &str, sealed: &[u8]) -> Result<Snapshot, Error> {
        let mut data = zeroes(sealed.len().div_ceil(3) * 4)?;
        STANDARD.encode_slice(sealed, &mut data).map_err(|_| Error::out_of_memory())?;
        let data = String::from_utf8(data).unwrap_or_default();
        Ok(Snapshot { kind: kind.to_owned(), format: sealed.first().copied().unwrap_or(0), data })
    }

    /// `format` is the newest that the caller can open.
    pub fn from_value(value: &Value, format: u8) -> Result<Snapshot, Error> {
        match ["stateyard", "format", "data"].map(|key| value.get(key)) {
            [Some(_), Some(&Value::Number(found)), _] if found > format.into() => Err(too_new(found, format)),
            [Some(Value::Text(kind)), Some(&Value::Number(found)), Some(Value::Text(data))] if found.fract() == 0.0 => {
                Ok(Snapshot { kind: kind.clone(), format: found as u8, data: data.clone() })
            }
            [None, _, _] => {
                Err(Error::new("snapshot", "this is not a Stateyard snapshot", "Pass what `snapshot()` returned."))
            }
            _ => Err(damaged()),
        }
    }

    /// The bytes for [`unseal`], if this is a snapshot of that kind.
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
        let message = format!("the snapshot is of a {found}, not a {kind}");
        Err(Error::new("snapshot", &message, &format!("Pass it to `create_{found}`.")))
    }
}
