//! Variables and fields as a caller writes and reads them.

use super::world::World;
use crate::compile::standard::{self, Form, Trait};
use crate::definition::{Reader, Scalar, Text, Texts, Type, Value, Variable};
use crate::diagnostic::catalogue::engine;
use crate::diagnostic::catalogue::world as say;
use crate::diagnostic::{Error, Path};
use crate::text::nfc;
use crate::world::geometry::point;
use crate::world::simulation::{end_input, learn_texts};
use crate::world::state::{AgentId, NOBODY};

/// The variables that every machine has. A world keeps them beside each agent's body.
#[derive(Clone, Copy)]
enum Memory {
    Target,
    Sender,
    Goal,
}

impl World {
    /// A variable or a param.
    pub fn get(&self, agent: AgentId, name: &str) -> Result<Scalar, Error> {
        let (group, crowd_id) = self.address(agent)?;
        let (crowd, board) = (&self.simulation.crowds[group], &self.simulation.env.agents.boards[agent as usize]);
        let other = |other| Scalar::Agent(Some(other).filter(|&other| other != NOBODY));
        Ok(match self.memory(group, name) {
            Some(Memory::Target) => other(board.target),
            Some(Memory::Sender) => other(board.sender),
            Some(Memory::Goal) => Scalar::Place(board.goal.into()),
            None => crowd.get(crowd_id, crowd.program().variable(name)?)?,
        })
    }

    /// Sets a variable of the agent, or a param of its group. Text comes from [`read_value`](Self::read_value).
    pub fn set(&mut self, agent: AgentId, name: &str, value: Scalar) -> Result<(), Error> {
        let ((group, crowd_id), old) = (self.address(agent)?, self.get(agent, name)?);
        if let Scalar::Agent(Some(other)) = value {
            self.address(other)?;
        }
        let value = value.fitted(old.kind()).filter(|_| !old.kind().is_numeric()).unwrap_or(value);
        let (memory, board) = (self.memory(group, name), &mut self.simulation.env.agents.boards[agent as usize]);
        match (memory, value) {
            (Some(Memory::Target), Scalar::Agent(other)) => board.target = other.unwrap_or(NOBODY),
            (Some(Memory::Sender), Scalar::Agent(other)) => board.sender = other.unwrap_or(NOBODY),
            (Some(Memory::Goal), Scalar::Place([x, y])) if !x.is_nan() => board.goal = point(x, y),
            (Some(_), _) => {
                return Err(engine::cannot_be_set_to(name, self.show(value).term(), old.kind().term()).into());
            }
            (None, _) => {
                let crowd = &mut self.simulation.crowds[group];
                crowd.set(crowd_id, crowd.program().variable(name)?, value)?;
            }
        }
        self.simulation.begin();
        self.simulation.env.touched.push(agent);
        end_input(&mut self.simulation)
    }

    /// Sets what a declared sense with no stand-in gives the agent from now on.
    pub fn set_sense(&mut self, agent: AgentId, name: &str, value: Scalar) -> Result<(), Error> {
        let functions = &self.simulation.crowds[self.address(agent)?.0].program().definition.functions;
        let by_hand = functions.iter().filter(|function| function.returns.is_some() && function.stand_in.is_none());
        let Some(sense) = by_hand.clone().find(|sense| sense.name == nfc(name)) else {
            let names: Vec<&str> = by_hand.map(|sense| sense.name.as_str()).collect();
            return Err(Reader::default().suggest(say::no_sense_to_set(name), name, &names).into());
        };
        self.set(agent, &sense.placeholder(), value)
    }

    /// `None` if the group's machine has a variable of its own by that name, which hides it.
    fn memory(&self, group: usize, name: &str) -> Option<Memory> {
        let is_hidden = self.simulation.crowds[group].program().variables.id(name).is_some();
        let built_in = standard::find(Form::Name, name).filter(|_| !is_hidden)?;
        let all =
            [(Trait::OwnTarget, Memory::Target), (Trait::OwnSender, Memory::Sender), (Trait::OwnGoal, Memory::Goal)];
        all.into_iter().find(|pair| built_in.is(pair.0)).map(|pair| pair.1)
    }

    /// `None` if no machine has it.
    pub(super) fn letters(&self, text: Text) -> Option<&str> {
        self.simulation.crowds.first()?.text(text)
    }

    /// A value as data. An agent is `{agent: id}` and a place `{x, y}`; nobody and nowhere are null.
    pub fn show(&self, value: Scalar) -> Value {
        match value {
            Scalar::Text(text) => self.letters(text).unwrap_or_default().into(),
            _ => Texts::default().value(value),
        }
    }

    /// The inverse of [`show`](Self::show). Use the value at once: the world keeps a text only while something holds it.
    pub fn read_value(&mut self, value: &Value) -> Result<Scalar, Error> {
        let (mut reader, mut texts) = (Reader::default(), Texts::default());
        let value = self.scalar(&mut reader, value, &Path::ROOT.key("value"), &mut texts);
        learn_texts(&mut self.simulation, &texts);
        reader.finish(value.unwrap_or(Scalar::Agent(None)))
    }

    /// Reads an event's fields from an object of such values. Those that no machine reads may hold anything.
    pub fn read_fields(&mut self, event: &str, payload: &Value) -> Result<Vec<Variable>, Error> {
        let (mut reader, mut texts, mut fields) = (Reader::default(), Texts::default(), Vec::new());
        let (event, path) = (nfc(event), Path::ROOT.key("payload"));
        for (key, written) in reader.entries(payload, &path).unwrap_or_default() {
            let (name, path) = (nfc(key), path.key(key));
            let programs = self.compiled().programs.iter();
            let kinds: Vec<Type> = programs.filter_map(|it| Some(it.event_field(&event, &name)?.1)).collect();
            let Some(first) = kinds.first() else { continue };
            let Some(value) = self.scalar(&mut reader, written, &path, &mut texts) else { continue };
            if kinds.iter().all(|&kind| value.fitted(kind).is_none()) {
                reader.mismatch::<()>(written, &path, first.term());
            }
            fields.push(Variable { name, value });
        }
        learn_texts(&mut self.simulation, &texts);
        reader.finish(fields)
    }

    fn scalar(&self, reader: &mut Reader, value: &Value, path: &Path, texts: &mut Texts) -> Option<Scalar> {
        match (value, value.get("agent"), value.get("x").zip(value.get("y"))) {
            (Value::Null, ..) => Some(Scalar::Agent(None)),
            (_, Some(&Value::Number(id)), _) if id == f64::from(id as AgentId) => {
                if !self.has(id as AgentId) {
                    reader.report(say::no_agent_in_world(id as AgentId).at(path));
                }
                Some(Scalar::Agent(Some(id as AgentId)))
            }
            (_, _, Some((x, y))) => Scalar::read(reader, &Value::List(vec![x.clone(), y.clone()]), path, texts),
            (Value::Object(_), ..) => reader.mismatch(value, path, say::an_agent_or_place_object()),
            _ => Scalar::read(reader, value, path, texts),
        }
    }
}
