use super::{Scalar, Texts, Type};

/// A machine as its author wrote it. Names are in NFC; expressions are still text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Definition {
    /// What each agent has of its own, with the start values.
    pub vars: Vec<Variable>,
    /// What all agents share.
    pub params: Vec<Param>,
    /// The letters of the start values that are text.
    pub texts: Texts,
    /// The game's own functions, which the table may call.
    pub functions: Vec<Function>,
    /// The events whose fields have types.
    pub events: Vec<Event>,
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

/// One of the game's own functions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Function {
    /// In NFC.
    pub name: String,
    /// In the order in which a call writes them.
    pub args: Vec<(String, Type)>,
    /// With this it is a sense, and without it an action.
    pub returns: Option<Type>,
    /// What a scene runs in its place: an expression for a sense, statements for an action.
    pub stand_in: Option<String>,
    /// The author's remark.
    pub note: Option<String>,
}

impl Function {
    /// As a call is written, such as `can_see(who)`.
    pub fn signature(&self) -> String {
        let names: Vec<&str> = self.args.iter().map(|argument| argument.0.as_str()).collect();
        [&self.name, "(", &names.join(", "), ")"].concat()
    }

    /// `can_see()`. In a scene, a sense with no stand-in reads a variable of this name, and such an action is emitted
    /// under it. No table can write it by mistake.
    pub fn placeholder(&self) -> String {
        [&self.name, "()"].concat()
    }
}

/// An event whose fields have types.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Event {
    /// In NFC.
    pub name: String,
    /// Any other field is a number.
    pub fields: Vec<(String, Type)>,
}

impl Event {
    /// The type that it declares for a field.
    pub fn field(&self, name: &str) -> Option<Type> {
        self.fields.iter().find(|field| field.0 == name).map(|field| field.1)
    }
}

impl Definition {
    /// The type that `events` gives a field of an event.
    pub fn field_type(&self, event: &str, field: &str) -> Option<Type> {
        self.events.iter().find(|declared| declared.name == event)?.field(field)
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
