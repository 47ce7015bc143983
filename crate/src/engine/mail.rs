//! Events on their way to an agent.

use std::collections::VecDeque;

use smallvec::SmallVec;

use crate::compile::{EventId, Program};
use crate::definition::Error;
use crate::definition::text::{nfc, quoted};

/// An event's fields, by their numbers in one program's [`fields`](Program::fields).
pub type Payload = SmallVec<[(u32, f64); 2]>;

impl Program {
    /// Fields that the machine never reads are left out. NaN is refused.
    pub fn payload(&self, fields: &[(&str, f64)]) -> Result<Payload, Error> {
        let mut payload = Payload::new();
        for &(name, value) in fields {
            if value.is_nan() {
                let message = format!("the field {} is NaN", quoted(name));
                return Err(Error::new("bad-value", &message, "Send a number, true or false."));
            }
            payload.extend(self.fields.id(&nfc(name)).map(|field| (field, value)));
        }
        Ok(payload)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Message {
    pub event: EventId,
    pub payload: Payload,
}

#[derive(Clone, Debug)]
pub(super) struct Delayed {
    pub timer: f64,
    pub message: Message,
}

/// Empty between calls, so the agents in a chunk each borrow one.
#[derive(Clone, Debug, Default)]
pub(super) struct Mailbox {
    pub raised: VecDeque<Message>,
    pub sent: VecDeque<Message>,
}

impl Mailbox {
    pub fn is_empty(&self) -> bool {
        self.raised.is_empty() && self.sent.is_empty()
    }

    pub fn next(&mut self) -> Option<Message> {
        self.raised.pop_front().or_else(|| self.sent.pop_front())
    }
}
