//! Guards and actions in C#.

use super::names::Identifiers;
use super::text::{Text, string};
use crate::compile::{Form, Meaning, Names, Program, ROOT, StateId};
use crate::expr::{Argument, Expr, ExprKind, Operator, Statement};
use crate::formats::code::senses::Use;
use crate::formats::code::{Dialect, Printed, built_ins, first_text};
use crate::text::number_text;

pub struct Csharp<'c> {
    pub program: &'c Program,
    pub names: &'c Identifiers,
    /// Whose time `time_in_state` is.
    pub state: StateId,
    /// Each `held` so far: its state and its condition.
    pub helds: Vec<(StateId, String)>,
}

pub fn number(number: f64) -> String {
    match number_text(number) {
        _ if number.is_infinite() => format!("double.{}Infinity", if number > 0.0 { "Positive" } else { "Negative" }),
        text if text.contains(['.', 'e']) => text,
        text => text + ".0",
    }
}

fn index(names: &Names, name: &str) -> usize {
    names.id(name).unwrap_or(0) as usize
}

impl Dialect for Csharp<'_> {
    fn text(&mut self, text: &str) -> String {
        string(text)
    }

    fn number(&mut self, value: f64) -> String {
        number(value)
    }

    fn name(&mut self, name: &str) -> Printed {
        Printed::whole(match (self.program.variables.id(name), name) {
            (Some(variable), _) => self.names.variables[variable as usize].clone(),
            (_, "dt") => "_dt".into(),
            (_, "time_in_state") if self.state != ROOT => format!("TimeIn({})", self.names.state(self.state)),
            (_, "time" | "time_in_state") => "Time".into(),
            _ => self.scene(Form::Name, name, &[]),
        })
    }

    fn member(&mut self, owner: &Expr, member: &str) -> Printed {
        Printed::whole(if owner.kind == ExprKind::Name("event".into()) {
            format!("_event.{}", self.names.fields[index(&self.program.fields, member)])
        } else {
            format!("{}({})", self.scene(Form::Member, member, &[]), self.print(owner).text)
        })
    }

    fn call(&mut self, name: &str, arguments: &[Argument]) -> Printed {
        let meaning = built_ins::meaning(name);
        if let Some(Meaning::Held) = meaning {
            let condition = self.print(&arguments[0].value).at(1);
            self.helds.push((self.state, condition));
            let held = self.helds.len() - 1;
            return Printed::whole(format!("Held({held}, {})", self.print(&arguments[1].value).text));
        }
        if let Some(Meaning::Effect(_)) = meaning {
            return Printed::whole(self.effect(name, arguments));
        }
        let values: Vec<String> = arguments.iter().map(|argument| self.print(&argument.value).text).collect();
        let function = match name {
            "in" => {
                let state = index(&self.program.chart.names, first_text(arguments)) as StateId;
                return Printed::whole(if state == ROOT {
                    "true".into()
                } else {
                    format!("Is({})", self.names.state(state))
                });
            }
            "min" | "max" => {
                let function = super::names::pascal(name, "");
                return Printed::whole(
                    values.into_iter().reduce(|a, b| format!("{function}({a}, {b})")).unwrap_or_default(),
                );
            }
            "ceil" => "Math.Ceiling".into(),
            "abs" | "floor" | "sqrt" | "pow" | "sin" | "cos" | "atan2" => {
                format!("Math.{}", super::names::pascal(name, ""))
            }
            "round" | "clamp" | "lerp" | "random" | "chance" => super::names::pascal(name, ""),
            _ => self.scene(Form::Call, name, arguments),
        };
        Printed::whole(format!("{function}({})", values.join(", ")))
    }
}

impl Csharp<'_> {
    fn scene(&self, form: Form, name: &str, arguments: &[Argument]) -> String {
        let labels = arguments.iter().filter_map(|argument| Some(argument.label.as_ref()?.text.as_str()));
        format!("_scene.{}", self.names.scene.get(&Use::key(form, name, labels)).map_or(name, String::as_str))
    }

    fn effect(&mut self, function: &str, arguments: &[Argument]) -> String {
        let (name, rest) = (first_text(arguments), &arguments[1..]);
        let mut values = vec![match function {
            "emit" => format!("Hook.{}", self.names.emits[index(&self.program.emits, name)]),
            _ => self.names.event(index(&self.program.events, name) as u32),
        }];
        let mut fields = Vec::new();
        for Argument { label, value } in rest {
            let printed = self.print(value).text;
            let is_number = matches!(value.kind, ExprKind::Number(_));
            let Some(label) = label else {
                values.push(printed);
                continue;
            };
            let field = &self.names.fields[index(&self.program.fields, &label.text)];
            fields.push(if is_number {
                format!("{field} = {printed}")
            } else {
                format!("{field} = Number({printed})")
            });
        }
        let method = match function {
            "send" if values.len() > 1 => "SendLater".into(),
            "send" => "SendSoon".into(),
            _ => super::names::pascal(function, ""),
        };
        values.extend((!fields.is_empty()).then(|| format!("new Fields {{ {} }}", fields.join(", "))));
        format!("{method}({})", values.join(", "))
    }

    pub fn statements(&mut self, out: &mut Text, statements: &[Statement]) {
        for statement in statements {
            match statement {
                Statement::Assign(name, operator, value) => {
                    let (sign, value) = (operator.map_or("", Operator::symbol), self.print(value).text);
                    out.line(&match self.program.variables.id(&name.text) {
                        Some(variable) => format!("{} {sign}= {value};", self.names.variables[variable as usize]),
                        None => format!("{}({value});", self.scene(Form::Assign, &name.text, &[])),
                    });
                }
                Statement::Do(call) => out.line(&format!("{};", self.print(call).text)),
                Statement::If(branches, otherwise) => {
                    for (index, (test, body)) in branches.iter().enumerate() {
                        let head = format!("{}if ({})", if index > 0 { "else " } else { "" }, self.print(test).text);
                        out.block(&head, |out| self.statements(out, body));
                    }
                    if !otherwise.is_empty() {
                        out.block("else", |out| self.statements(out, otherwise));
                    }
                }
            }
        }
    }
}
