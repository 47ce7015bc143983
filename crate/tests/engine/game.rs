use stateyard::{Audience, Call, Crowd, Game, Machine, Notice, Program, Renames, Scalar, Value};

const TABLE: &str = r#"{
  "functions": { "name_of": { "args": { "who": "agent" }, "returns": "text" }, "heal": { "args": { "by": "number" } } },
  "events": { "meet": { "who": "agent", "at": "place" } },
  "vars": { "hp": 1, "name": "", "home": { "type": "place" }, "gap": 0 },
  "transitions": [{
    "from": "A", "on": "meet", "to": "B",
    "do": "target = event.who; home = event.at; name = name_of(target); gap = distance(target); heal(target.luck); emit('met', name: name)"
  }]
}"#;

/// Agent `n` stands at `[n, 0]`.
struct Level {
    names_are_numbers: bool,
}

impl Game for Level {
    fn provides(&self, function: &str) -> bool {
        matches!(function, "name_of" | "heal")
    }

    fn call(&mut self, call: &mut Call) -> Option<Scalar> {
        let first = call.arguments().next()?;
        match first {
            Scalar::Agent(_) if self.names_are_numbers => Some(1.0.into()),
            Scalar::Agent(who) => Some(Scalar::Text(call.crowd_mut().add_text(&format!("orc {}", who?)))),
            _ => {
                let (id, hp) = (call.id(), call.crowd().program().variable("hp").unwrap());
                call.crowd_mut().set(id, hp, first).unwrap();
                None
            }
        }
    }

    fn position(&mut self, agent: u32) -> Option<[f64; 2]> {
        Some([agent.into(), 0.0])
    }

    fn variable(&mut self, _: u32, name: &str) -> Option<Scalar> {
        (name == "luck").then_some(9.0.into())
    }
}

fn meet(level: &mut Level) -> (Crowd, Result<bool, stateyard::Error>) {
    let program = Program::from_json(TABLE).unwrap();
    let fields = [("who", Scalar::Agent(Some(7))), ("at", Scalar::Place([1.0, 2.0])), ("unread", true.into())];
    let (event, fields) = (program.event("meet"), program.fields("meet", &fields).unwrap());
    let mut crowd = Crowd::new(program, 1);
    crowd.in_game(level).add(3, &[]).unwrap();
    crowd.notices_mut().audience = Audience::Everyone;
    let result = crowd.in_game(level).send(2, event, &fields);
    (crowd, result)
}

fn get(crowd: &Crowd, name: &str) -> Scalar {
    crowd.get(2, crowd.program().variable(name).unwrap()).unwrap()
}

#[test]
fn every_type_goes_through_a_game_and_a_snapshot() {
    let level = &mut Level { names_are_numbers: false };
    let (crowd, result) = meet(level);
    assert_eq!(result, Ok(true));
    let data = Value::Object(vec![("name".into(), "orc 7".into())]);
    assert!(crowd.each_notice().any(|heard| heard == (2, Notice::Emit { name: "met", data: data.clone() })));

    let mut resumed = Crowd::new(Program::from_json(TABLE).unwrap(), 1);
    resumed.in_game(level).resume(&crowd.snapshot().unwrap()).unwrap();
    let values = ["hp", "gap", "target", "home"].map(|name| get(&resumed, name));
    assert_eq!(values, [9.0.into(), 5.0.into(), Scalar::Agent(Some(7)), Scalar::Place([1.0, 2.0])]);
    let Scalar::Text(name) = get(&resumed, "name") else { panic!("it is text") };
    assert_eq!(resumed.text(name), Some("orc 7"));
}

#[test]
fn a_wrong_type_fails_at_the_end_of_the_step() {
    let (crowd, result) = meet(&mut Level { names_are_numbers: true });
    assert!(result.unwrap_err().to_string().contains("\"name_of\" gave a value of the wrong type"));
    assert_eq!((crowd.state(2), get(&crowd, "hp")), (Ok("B"), 9.0.into()));
}

#[test]
fn a_table_that_needs_a_game_is_refused_without_one() {
    let program = || Program::from_json(TABLE).unwrap();
    let error = Machine::new(program(), 1).unwrap_err().to_string();
    assert!(error.contains("name_of(who") && error.contains("heal(by"), "{error}");

    let (mut crowd, _) = meet(&mut Level { names_are_numbers: false });
    assert!(crowd.update(program(), &Renames::default()).is_err());
    assert!(crowd.send(0, crowd.program().event("meet"), &[]).is_err());
    assert!(program().fields("meet", &[("who", 1.0.into())]).is_err());
}
