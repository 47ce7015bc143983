/// A machine as its author wrote it. Names are in NFC; expressions are still text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Definition {
    /// What each agent has of its own, with the start values.
    pub vars: Vec<Variable>,
    /// What all agents share.
    pub params: Vec<Param>,
    /// What comes first in a tick.
    pub order: Order,
    /// The machine as the outermost state: its name (empty if it has none), note, `initial`, `enter` and `tick`, and
    /// its `states`, which are empty when they are left to the table.
    pub root: State,
    /// `transitions`, from the top down.
    pub rows: Vec<Row>,
    /// Of the document that this was read from; see [`Value::fingerprint`](super::Value::fingerprint).
    pub fingerprint: u64,
}

/// The value of a variable or param.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    /// A 64-bit float.
    Number(f64),
    /// True or false.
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

    /// Whether it is true or false, and not a number.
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

/// A name with its value.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    /// In NFC.
    pub name: String,
    /// It also gives the type.
    pub value: Scalar,
}

/// A value that all agents share, with the range of its slider.
#[derive(Clone, Debug, PartialEq)]
pub struct Param {
    /// In NFC.
    pub name: String,
    /// It also gives the type.
    pub value: Scalar,
    /// The slider's low end.
    pub min: Option<f64>,
    /// The slider's high end.
    pub max: Option<f64>,
    /// The slider's step.
    pub step: Option<f64>,
    /// The author's remark.
    pub note: Option<String>,
}

/// What comes first in a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// The `tick` actions, and then the polled rows.
    #[default]
    ActFirst,
    /// The polled rows, and then the `tick` actions.
    DecideFirst,
}

/// A state, with those inside it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    /// Unique in its machine.
    pub name: String,
    /// `type`
    pub kind: StateType,
    /// Its children.
    pub states: Vec<State>,
    /// Where it starts. If this is empty, in its first child.
    pub initial: Vec<String>,
    /// The action that runs when it is entered.
    pub enter: Option<String>,
    /// The action that runs on each tick while it is active.
    pub tick: Option<String>,
    /// The action that runs when it is left.
    pub exit: Option<String>,
    /// The author's remark.
    pub note: Option<String>,
}

/// A state's `type`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StateType {
    /// Compound if it has states of its own.
    #[default]
    Plain,
    /// All its children are active together.
    Parallel,
    /// Entering it finishes its parent.
    Final,
    /// A row to it returns to the sibling that was last active.
    History,
    /// A row to it returns to the leaves that were last active.
    DeepHistory,
}

impl StateType {
    /// The words for every type but `Plain`, in order.
    pub const WORDS: [&'static str; 4] = ["parallel", "final", "history", "deep-history"];

    /// As a document writes it. `Plain` is left out.
    pub fn word(self) -> Option<&'static str> {
        (self as usize).checked_sub(1).map(|index| Self::WORDS[index])
    }

    /// Whether it is `History` or `DeepHistory`.
    pub fn is_history(self) -> bool {
        matches!(self, StateType::History | StateType::DeepHistory)
    }
}

/// One row of the table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    /// `*` is the machine as a whole.
    pub from: Vec<String>,
    /// When it is looked at.
    pub trigger: Trigger,
    /// Its guard.
    pub when: Option<String>,
    /// Empty if it stays. Several are one for each region of a parallel state.
    pub to: Vec<String>,
    /// `do`
    pub action: Option<String>,
    /// `continue`
    pub continues: bool,
    /// Whether it leaves and enters `from` even for a target inside it.
    pub reenter: bool,
    /// The author's remark.
    pub note: Option<String>,
}

/// When a row is looked at.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Trigger {
    /// Once on each tick.
    #[default]
    Polled,
    /// After every step, until no such row matches.
    Always,
    /// When one of these events arrives.
    On(Vec<String>),
    /// Once, when `from` has been active that long.
    After(Duration),
    /// Each time that long has passed in `from`.
    Every(Duration),
}

/// The time of an `after` or `every` row.
#[derive(Clone, Debug, PartialEq)]
pub enum Duration {
    /// A plain number.
    Seconds(f64),
    /// Worked out when the timer starts.
    Expression(String),
}
