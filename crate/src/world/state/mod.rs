//! The data of a running scene, apart from its machines.

mod agents;
mod environment;
mod outbox;
mod pointer;
mod random;
mod roster;
mod setting;
mod start;
mod time;

pub use agents::{AgentId, Blackboard, Course, Extras, Life, NOBODY, Pose, lengthen};
pub use environment::{Bullet, Environment};
pub use pointer::Pointer;
pub use random::RandomStream;
pub use roster::Roster;
pub use setting::{CORNER_REACH, Document, GroupSetting, Setting, Turning};
pub use start::Start;
pub use time::{STEP, STEPS_PER_SECOND, steps_in};
