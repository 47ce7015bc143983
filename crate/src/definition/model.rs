/// A machine as its author wrote it. Names are in NFC; expressions are still text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Definition {
    pub vars: Vec<Variable>,
    pub params: Vec<Param>,
    pub order: Order,
    /// The machine as the outermost state: its name (empty if it has none), note, `initial`, `enter` and `tick`, and
    /// its `states`, which are empty when they are left to the table.
    pub root: State,
    pub rows: Vec<Row>,
    /// Of the document that this was read from; see [`Value::fingerprint`](super::Value::fingerprint).
    pub fingerprint: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    Number(f64),
    Boolean(bool),
}

impl Scalar {
    /// As the engine stores it: a boolean is 1 or 0.
    pub fn as_f64(self) -> f64 {
        match self {
            Scalar::Number(number) => number,
            Scalar::Boolean(boolean) => f64::from(u8::from(boolean)),
        }
    }

    pub fn is_boolean(self) -> bool {
        matches!(self, Scalar::Boolean(_))
    }

    /// A stored number, as a value of the same type as this one.
    pub fn with(self, stored: f64) -> Scalar {
        if self.is_boolean() { Scalar::Boolean(stored != 0.0) } else { Scalar::Number(stored) }
    }
}

impl From<f64> for Scalar {
    fn from(number: f64) -> Self {
        Scalar::Number(number)
    }
}

impl From<bool> for Scalar {
    fn from(boolean: bool) -> Self {
        Scalar::Boolean(boolean)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub name: String,
    pub value: Scalar,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Param {
    pub name: String,
    pub value: Scalar,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub step: Option<f64>,
    pub note: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    ActFirst,
    DecideFirst,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    pub name: String,
    pub kind: StateType,
    pub states: Vec<State>,
    pub initial: Vec<String>,
    pub enter: Option<String>,
    pub tick: Option<String>,
    pub exit: Option<String>,
    pub note: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StateType {
    /// Compound if it has states of its own.
    #[default]
    Plain,
    Parallel,
    Final,
    History,
    DeepHistory,
}

impl StateType {
    /// The words for every type but `Plain`, in order.
    pub const WORDS: [&'static str; 4] = ["parallel", "final", "history", "deep-history"];

    pub fn word(self) -> Option<&'static str> {
        (self as usize).checked_sub(1).map(|index| Self::WORDS[index])
    }

    pub fn is_history(self) -> bool {
        matches!(self, StateType::History | StateType::DeepHistory)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    /// `*` is the machine as a whole.
    pub from: Vec<String>,
    pub trigger: Trigger,
    pub when: Option<String>,
    pub to: Vec<String>,
    /// `do`
    pub action: Option<String>,
    /// `continue`
    pub continues: bool,
    pub reenter: bool,
    pub note: Option<String>,
}

/// When a row is looked at.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Trigger {
    #[default]
    Polled,
    Always,
    On(Vec<String>),
    After(Duration),
    Every(Duration),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Duration {
    Seconds(f64),
    Expression(String),
}
