//! The part of JavaScript that deals in numbers and booleans, to and from our expressions.

use rustc_hash::FxHashMap;

use super::build::{binary, number};
use super::built_ins::{draws, gives_boolean, meaning, takes_condition};
use super::{Dialect, Printed, Stateyard, first_text};
use crate::compile::{Builtin, Meaning, Names};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::catalogue::formats as say;
use crate::expr::{Argument, Expr, ExprKind, Operator, TokenKind, parse_expression, tokenize};
use crate::formats::naming::literal;
use crate::text::nfc;

/// Functions that `Math` and we have alike.
const MATH: [&str; 10] = ["abs", "min", "max", "floor", "ceil", "sqrt", "pow", "sin", "cos", "atan2"];

/// What an export leaves to its host, and so what an import may find undeclared.
const HOSTED: [&str; 7] = ["time", "time_in_state", "held", "chance", "lerp", "random", "round"];

/// The names that an imported expression may use.
#[derive(Default)]
pub struct Scope {
    /// By their name in JavaScript.
    pub variables: FxHashMap<String, String>,
    pub booleans: Names,
    /// By id.
    pub states: FxHashMap<String, String>,
    /// Whether the text is an export of ours.
    pub is_export: bool,
}

impl Scope {
    /// The expression in our language, as the type wanted if one is, and whether it is a boolean.
    /// The error says what can't be carried over.
    pub fn read(&self, source: &str, wanted: Option<bool>) -> Result<(String, bool), Box<Diagnostic>> {
        let parsed = parse_expression(&self.reword(source)?);
        let mut expr = parsed.map_err(|problems| match problems[0].diagnostic.code {
            "limit" => say::script_too_deep(),
            _ => say::script_expression(source),
        })?;
        let is_boolean = self.convert(&mut expr, wanted)?;
        Ok((Stateyard.print(&expr).text, is_boolean))
    }

    /// Swaps JavaScript's words and operators for ours. What then parses means the same in both.
    fn reword(&self, source: &str) -> Result<String, Box<Diagnostic>> {
        let source = source.trim().trim_end_matches(';');
        let tokens = tokenize(source);
        let word = |index: usize| tokens.get(index).map_or("", |token| &source[token.span.clone()]);
        let (mut words, mut index) = (Vec::<String>::new(), 0);
        while let Some(token) = tokens.get(index) {
            let [first, second, third, fourth, fifth] = [0, 1, 2, 3, 4].map(|ahead| word(index + ahead));
            let (taken, ours): (usize, String) = match (first, second, third) {
                ("==" | "!=", "=", _) => (2, first.into()),
                ("In", "(", _) if fourth == ")" && third.starts_with(['\'', '"']) => {
                    let state = self.states.get(&nfc(&third[1..third.len() - 1]));
                    (4, state.map_or("false".into(), |state| Stateyard::within(state)))
                }
                ("Math", ".", "PI") => (3, "3.141592653589793".into()),
                ("Math", ".", "round") => (3, "js_round".into()),
                ("Math", ".", name) if MATH.contains(&name) || name == "random" => (3, name.into()),
                ("_event", ".", "data") if fifth == "dt" && self.is_export => (5, "dt".into()),
                ("_event", ".", "data") if fourth == "." => (3, "event".into()),
                ("Math" | "_event", ".", _) => return Err(say::script_word(&format!("{first}.{third}")).into()),
                _ if matches!(token.kind, TokenKind::Text | TokenKind::OpenText) => {
                    return Err(say::script_string(first).into());
                }
                ("[", _, _) => return Err(say::script_array().into()),
                ("{", _, _) => return Err(say::script_object().into()),
                ("true" | "false", _, _) => (1, first.into()),
                ("Infinity", _, _) => (1, "1e999".into()),
                _ if !first.starts_with(|letter: char| letter == '_' || unicode_ident::is_xid_start(letter))
                    || word(index.wrapping_sub(1)) == "." =>
                {
                    (1, first.into())
                }
                _ => match self.variables.get(&nfc(first)) {
                    Some(name) => (1, name.clone()),
                    None if self.is_export && HOSTED.contains(&first) => (1, first.into()),
                    None if ["typeof", "undefined", "null", "new", "function"].contains(&first) => {
                        return Err(say::script_word(first).into());
                    }
                    None if second == "(" => return Err(say::script_function(first).into()),
                    None => return Err(say::script_undeclared(first).into()),
                },
            };
            words.push(ours);
            index += taken;
        }
        Ok(words.join(" "))
    }

    /// JavaScript turns numbers and booleans into one another unasked. This spells that out.
    fn convert(&self, expr: &mut Expr, wanted: Option<bool>) -> Result<bool, Box<Diagnostic>> {
        let is_boolean = match &mut expr.kind {
            ExprKind::Boolean(_) => true,
            ExprKind::Name(name) => self.booleans.id(name).is_some(),
            ExprKind::Negate(inner) => self.convert(inner, Some(false))?,
            ExprKind::Not(inner) => self.convert(inner, Some(true))?,
            ExprKind::Call(name, _) if matches!(meaning(&name.text), Some(Meaning::In)) => true,
            ExprKind::Call(name, arguments) => {
                for (index, argument) in arguments.iter_mut().enumerate() {
                    self.convert(&mut argument.value, Some(takes_condition(&name.text, index)))?;
                }
                if let ("js_round", [only]) = (name.text.as_str(), &mut arguments[..]) {
                    // JavaScript rounds a half up, and we round it away from 0.
                    only.value = binary(only.value.clone(), Operator::Add, number(0.5));
                    name.text = "floor".into();
                }
                gives_boolean(&name.text) == Some(true)
            }
            ExprKind::Chain(first, rest) => self.convert_chain(first, rest, wanted)?,
            ExprKind::Choice(parts) => {
                self.convert(&mut parts[0], Some(true))?;
                let is_boolean = self.convert(&mut parts[1], wanted)?;
                if self.convert(&mut parts[2], wanted)? != is_boolean {
                    return Err(say::script_mixed_choice().into());
                }
                is_boolean
            }
            _ => false,
        };
        match wanted {
            Some(true) if !is_boolean => *expr = binary(expr.clone(), Operator::NotEqual, number(0.0)),
            Some(false) if is_boolean => {
                expr.kind = ExprKind::Choice(Box::new([expr.clone(), number(1.0), number(0.0)]))
            }
            _ => {}
        }
        Ok(wanted.unwrap_or(is_boolean))
    }

    fn convert_chain(
        &self,
        first: &mut Expr,
        rest: &mut [(Operator, Expr)],
        wanted: Option<bool>,
    ) -> Result<bool, Box<Diagnostic>> {
        let operator = rest[0].0;
        let is_logic = operator.is_logical();
        let each = match operator {
            Operator::Equal | Operator::NotEqual => None,
            _ if is_logic => wanted.filter(|&is_boolean| is_boolean),
            _ => Some(false),
        };
        let is_boolean = self.convert(first, each)?;
        for (_, operand) in rest {
            if self.convert(operand, each)? != is_boolean || (is_logic && !is_boolean) {
                return Err(Box::new(if is_logic {
                    say::script_numeric_logic()
                } else {
                    say::script_mixed_comparison()
                }));
            }
        }
        Ok(is_logic || operator.is_comparison())
    }
}

/// Prints for an SCXML processor with the ECMAScript data model.
pub struct JavaScript<'p> {
    pub variables: &'p Names,
    /// How a state's name and a variable's name are written.
    pub state_id: fn(&str) -> String,
    pub variable_id: fn(&str) -> String,
    /// What was used that the processor's host must supply.
    pub hosted: Names,
    pub reads_fields: bool,
}

impl Dialect for JavaScript<'_> {
    fn operator(&self, operator: Operator) -> &'static str {
        match operator {
            Operator::And => "&&",
            Operator::Or => "||",
            Operator::Equal => "===",
            Operator::NotEqual => "!==",
            _ => operator.symbol(),
        }
    }

    fn text(&mut self, text: &str) -> String {
        literal(text).replace('\r', "\\r")
    }

    fn name(&mut self, name: &str) -> Printed {
        Printed::whole(match name {
            _ if self.variables.id(name).is_some() => (self.variable_id)(name),
            "dt" => "_event.data.dt".into(),
            _ => {
                self.hosted.intern(name);
                name.to_owned()
            }
        })
    }

    fn member(&mut self, owner: &Expr, member: &str) -> Printed {
        let is_event = owner.kind == ExprKind::Name("event".into());
        self.reads_fields |= is_event;
        let owner = if is_event { "_event.data".into() } else { self.print(owner).at(Printed::WHOLE) };
        Printed::whole(format!("{owner}.{member}"))
    }

    fn call(&mut self, name: &str, arguments: &[Argument]) -> Printed {
        let printed: Vec<Printed> = arguments.iter().map(|argument| self.print(&argument.value)).collect();
        let values: Vec<String> = printed.iter().map(|value| value.text.clone()).collect();
        let operand = |index: usize| printed[index].clone().at(Operator::Multiply.precedence());
        // These are written out, unless that would draw a random number twice or double a long text.
        let is_written_out = |part: &Expr| Builtin::of(part).is_some_and(|it| ["round", "lerp"].contains(&it.name()));
        let repeats = arguments.first().is_some_and(|first| !draws(&first.value) && !first.value.any(&is_written_out));
        Printed::whole(match (name, &values[..]) {
            ("in", _) => format!("In({})", literal(&(self.state_id)(first_text(arguments)))),
            ("random", []) => "Math.random()".into(),
            ("random", [_, _]) if repeats => format!("({0} + ({1} - {0}) * Math.random())", operand(0), operand(1)),
            ("lerp", [_, _, share]) if repeats => format!("({0} + ({1} - {0}) * ({share}))", operand(0), operand(1)),
            ("round", [_]) if repeats => format!("({0} < 0 ? -Math.round(-({0})) : Math.round({0}))", operand(0)),
            ("clamp", [value, low, high]) => format!("Math.min(Math.max({value}, {low}), {high})"),
            _ if MATH.contains(&name) => format!("Math.{name}({})", values.join(", ")),
            _ => {
                self.hosted.intern(name);
                let labelled = |(argument, value): (&Argument, &String)| match &argument.label {
                    Some(label) => format!("{{ {}: {value} }}", label.text),
                    None => value.clone(),
                };
                format!("{name}({})", arguments.iter().zip(&values).map(labelled).collect::<Vec<_>>().join(", "))
            }
        })
    }
}
