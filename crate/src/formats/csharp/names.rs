//! A C# identifier for everything that a machine names.

use rustc_hash::FxHashMap;

use super::RUNTIME;
use crate::compile::{Form, Program, ROOT, Rule, StateId};
use crate::definition::Trigger;
use crate::formats::code::senses::Use;
use crate::formats::naming::Unique;

const KEYWORDS: &str = "abstract as base bool break byte case catch char checked class const continue decimal default \
    delegate do double else enum event explicit extern false finally fixed float for foreach goto if implicit in int \
    interface internal is lock long namespace new null object operator out override params private protected public \
    readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof \
    uint ulong unchecked unsafe ushort using virtual void volatile while async await nameof var yield value__ \
    __arglist __makeref __reftype __refvalue _ Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString";

/// Members and locals that the runtime does not mention.
const PRINTED: &str = "IScene Place Act Poll TakePolled Matches _scene e fired System";

/// The letters of the widely used scripts, which every C# compiler has known for long.
fn is_letter(letter: char) -> bool {
    letter.is_alphabetic()
        && matches!(letter, 'A'..='z' | 'À'..='ȟ' | 'Ά'..='ώ' | 'Ѐ'..='ҁ' | 'Ҍ'..='ӄ' | 'א'..='ת' | 'ء'..='غ' | 'ف'..='ي'
            | 'अ'..='ह' | 'ก'..='ฮ' | 'เ'..='ๆ' | 'Ḁ'..='ẛ' | 'Ạ'..='ỹ' | 'ぁ'..='ゔ' | 'ァ'..='ヺ' | 'ー' | '一'..='龥' | '가'..='힣')
}

fn is_part(letter: char) -> bool {
    is_letter(letter) || matches!(letter, '0'..='9' | 'ा'..='्' | 'ะ'..='ฺ' | '็'..='๎')
}

/// `see player` gives `SeePlayer`. A name that would not start with a letter gets the prefix.
pub fn pascal(name: &str, prefix: &str) -> String {
    let mut joined = String::new();
    for word in name.split(|letter| !is_part(letter)) {
        let mut letters = word.chars();
        let upper = |first: char| first.to_uppercase().next().filter(|&upper| is_letter(upper)).unwrap_or(first);
        joined.extend(letters.next().map(upper).into_iter().chain(letters));
    }
    let start = if joined.starts_with(is_letter) { "" } else { prefix };
    start.chars().chain(joined.chars().take(60)).collect()
}

/// The name itself, if C# allows it.
pub fn as_written(name: &str) -> String {
    let is_fine = name.len() < 200
        && name.chars().all(|letter| is_part(letter) || letter == '_')
        && name.starts_with(|first| is_letter(first) || first == '_');
    if is_fine { name.to_owned() } else { pascal(name, "Value") }
}

pub fn scope(taken: &str) -> Unique {
    Unique::reserving(KEYWORDS.split(' ').chain(taken.split(' ')))
}

pub struct Identifiers {
    pub class: String,
    /// Each by its number in the program. The root has no member in the enum.
    pub states: Vec<String>,
    pub events: Vec<String>,
    pub variables: Vec<String>,
    pub fields: Vec<String>,
    pub emits: Vec<String>,
    pub hooks: Vec<String>,
    /// By state: its enter, tick and exit methods, and the field of a history state.
    pub actions: Vec<[String; 4]>,
    /// By rule: its guard's method and its action's.
    pub rules: Vec<[String; 2]>,
    /// By [`Use::key`]: the member of the scene's interface.
    pub scene: FxHashMap<String, String>,
    pub members: Unique,
}

impl Identifiers {
    pub fn new(program: &Program, uses: &[Use]) -> Self {
        let code = RUNTIME
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .flat_map(|line| line.split('"').step_by(2));
        let words = code.flat_map(|line| line.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_'));
        let taken: Vec<&str> =
            words.filter(|word| word.starts_with(|first: char| first == '_' || first.is_uppercase())).collect();
        let mut members = scope(&format!("{PRINTED} {}", taken.join(" ")));
        let name = pascal(&program.definition.root.name, "");
        let name = if name.starts_with(is_letter) { name } else { format!("State{name}") };
        let class = members.claim(&format!("{}Machine", name.strip_suffix("Machine").unwrap_or(&name)), "_");

        let listed = |names: &mut dyn Iterator<Item = &str>,
                      make: &dyn Fn(&str) -> String,
                      mut scope: Unique|
         -> Vec<String> { names.map(|name| scope.claim(&make(name), "_")).collect() };
        let states = listed(
            &mut program.chart.names.iter(),
            &|name| if name == "*" { "Any".into() } else { pascal(name, "State") },
            scope(""),
        );
        let event = |name: &str| match name.strip_suffix(".*") {
            _ if name == "*" => "Other".into(),
            Some(stem) => pascal(&format!("any {stem}"), ""),
            None => pascal(name, "Event"),
        };
        let events = listed(&mut program.events.iter(), &event, scope(""));
        let fields = listed(&mut program.fields.iter(), &as_written, scope("Fields"));
        let emits = listed(&mut program.emits.iter(), &|name| pascal(name, "Hook"), scope(""));
        let variables = program.variables.iter().map(|name| members.claim(&as_written(name), "_")).collect();
        let hooks = emits.iter().map(|emit| members.claim(&format!("On{emit}"), "_")).collect();
        let owner = |(id, state): (usize, &String)| {
            let state = if id == ROOT as usize { "Machine" } else { state };
            ["Enter", "Tick", "Exit", "_memoryOf"].map(|verb| members.claim(&format!("{verb}{state}"), "_"))
        };
        let actions = states.iter().enumerate().map(owner).collect();
        let rule = |rule: &Rule| {
            let what = match (rule.to.first(), &program.definition.rows[rule.row as usize].trigger) {
                (Some(&to), _) => format!("To{}", states[to as usize]),
                (None, Trigger::On(names)) => format!("On{}", event(&names[0])),
                (None, _) => format!("Row{}", rule.row + 1),
            };
            ["When", "Do"].map(|verb| members.claim(&format!("{verb}{}{what}", states[rule.from as usize]), "_"))
        };
        let rules = program.rules.iter().map(rule).collect();
        let scene = scene_members(uses);
        Self { class, states, events, variables, fields, emits, hooks, actions, rules, scene, members }
    }

    pub fn state(&self, state: StateId) -> String {
        format!("State.{}", self.states[state as usize])
    }

    pub fn event(&self, event: u32) -> String {
        format!("Event.{}", self.events[event as usize])
    }
}

/// A member of the scene's interface for each name and list of labels. Uses that differ only in their types are overloads of it.
fn scene_members(uses: &[Use]) -> FxHashMap<String, String> {
    let (mut members, mut taken) = (FxHashMap::default(), scope("IScene"));
    for it in uses {
        members.entry(it.own_key()).or_insert_with(|| {
            let plain = match it.form {
                Form::Member => pascal(&format!("{} of", it.name), "Value"),
                Form::Assign => pascal(&format!("set {}", it.name), ""),
                Form::Name | Form::Call => pascal(&it.name, ""),
            };
            let labels: String = it.labels().map(|label| pascal(label, "")).collect();
            let wanted = if taken.is_taken(&plain) { format!("{plain}With{labels}") } else { plain };
            taken.claim(&wanted, "_")
        });
    }
    members
}
