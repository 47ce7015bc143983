use stateyard::{Diagnostic, Program, Value};

fn problems(json: &str) -> Vec<Diagnostic> {
    Program::from_json(json).map(drop).expect_err(json).diagnostics
}

fn with_cell(key: &str, source: &str) -> String {
    let source = Value::from(source).to_json();
    format!(
        r#"{{"vars": {{"hp": 1, "seen": true, "距离": 2}}, "params": {{"speed": 1}}, "states": ["Patrol", "Chase"],
            "transitions": [{{"from": "Patrol", "on": "go", "{key}": {source}}}]}}"#
    )
}

#[test]
fn a_mistake_in_an_expression_is_underlined_and_named() {
    for (key, source, underlined, said) in [
        ("when", "hp", "hp", "is a number, but true or false is needed here. Compare it"),
        ("when", "hp > 0 and event.big", "event.big", "is a number"),
        ("when", "seen + 1 > 0", "seen", "is true or false, but a number is needed"),
        ("when", "0 < hp < 5", "<", "can't be chained"),
        ("when", "Chase", "Chase", "write `in('Chase')`"),
        ("when", "mana > 0", "mana", "Declare it in \"vars\""),
        ("when", "hp > 0,5", ",", "decimals with a point"),
        ("when", "(hp > 0", "", "expected `)`"),
        ("when", "if hp > 0", "if", "Leave `if` out"),
        ("when", "chance(1)", "chance", "random() < p"),
        ("when", "held(seen, 1)", "held", "polled row"),
        ("when", "raise('x')", "raise('x')", "is an action"),
        ("when", "hp == 'low'", "'low'", "this is text, but a number is needed"),
        ("when", "ｈｐ > 0", "ｈｐ", "full-width"),
        ("when", "hp１ > 0", "hp１", "full-width"),
        ("when", "hp > 1 AND seen", "AND", "lower case"),
        ("when", "NOT seen", "seen", "lower case"),
        ("when", "hp > 1.5f", "f", "no unit or suffix"),
        ("when", "Math.abs(hp) > 1", "(", "by its name alone"),
        ("when", "can_smell(player)", "can_smell", "declare it in \"functions\""),
        ("do", "emit('a', {n: 1})", "{", "no braces"),
        ("do", "hp == 0", "hp == 0", "write `=`, not `==`"),
        ("do", "speed = 2", "speed", "is a param"),
        ("do", "time = 2", "time", "built in"),
        ("do", "seen += 1", "seen", "no arithmetic"),
        ("do", "hp = seen", "seen", "a number is needed"),
        ("do", "hp = clamp(1, 2)", "clamp(1, 2)", "clamp(x, low, high)"),
        ("do", "hp = random(3)", "random(3)", "Write `random(low, high)`"),
        ("do", "raise(hit)", "raise(hit)", "raise('event'"),
        ("do", "emit('a', n: 1, n: 2)", "n", "given twice"),
        ("do", "hp = 1 hp = 2", "hp", "expected `;` or a new line"),
        ("do", "raise('hit)", "'hit)", "no closing quote"),
    ] {
        let [problem] = &problems(&with_cell(key, source))[..] else { panic!("not one problem in {source}") };
        let [start, end] = problem.span.unwrap().map(|unit| unit as usize);
        let units: Vec<u16> = source.encode_utf16().collect();
        assert_eq!(String::from_utf16_lossy(&units[start..end]), underlined, "{source}");
        assert_eq!(problem.path(), format!("transitions[0].{key}"));
        assert!(problem.to_string().contains(said), "{problem}");
    }
}

#[test]
fn applying_the_fixes_makes_it_compile() {
    for (key, source, said, fixed) in [
        ("when", "hp = 0", "`==`", "hp == 0"),
        ("when", "hp === 0", "`==`", "hp == 0"),
        ("when", "hp =< 0", "`<=`", "hp <= 0"),
        ("when", "seen & seen", "`and`", "seen and seen"),
        ("when", "距离 > sped", "Did you mean \"speed\"?", "距离 > speed"),
        ("when", "HP > 0 or True", "\"hp\"", "hp > 0 or true"),
        ("when", "ph > 0", "\"hp\"", "hp > 0"),
        ("when", "in('Chace')", "\"Chase\"", "in('Chase')"),
        ("when", "（距离 ＞ 1）", "full-width character from an input method", "(距离 > 1)"),
        ("when", "hp ≤ 1", "typeset", "hp <= 1"),
        ("do", "hp = sqr(2)", "\"sqrt\"", "hp = sqrt(2)"),
        ("do", "hp++", "`+= 1`", "hp += 1"),
        ("do", "hp--", "`-= 1`", "hp -= 1"),
        ("do", "hp = 1；hp = 2", "full-width", "hp = 1;hp = 2"),
        ("do", "raise(‘hit’)", "curly quote", "raise('hit')"),
        ("do", "raise(\"hit”)", "curly quote", "raise(\"hit\")"),
        ("do", "if hp = 1 { hp = 2 }", "`==`", "if hp == 1 { hp = 2 }"),
    ] {
        let problems = problems(&with_cell(key, source));
        assert!(problems[0].to_string().contains(said), "{}", problems[0]);
        let mut units: Vec<u16> = source.encode_utf16().collect();
        for problem in problems.iter().rev() {
            let [start, end] = problem.span.unwrap().map(|unit| unit as usize);
            units.splice(start..end, problem.fix.as_ref().expect(source).encode_utf16());
        }
        assert_eq!(String::from_utf16_lossy(&units), fixed);
        assert!(Program::from_json(&with_cell(key, fixed)).is_ok(), "{fixed}");
    }
}

#[test]
fn mistakes_of_every_stage_come_together() {
    let found = problems(
        r#"{"vars": {"hp": [1], "time": 0, "max hp": 1}, "intial": "A", "order": "act_first",
            "states": ["A", "A", {"name": "End", "type": "final"}, {"name": "P", "type": "paralel", "entry": "hp = 1"}],
            "transitions": [
              {"form": "A", "to": "Ennd"},
              {"from": "A", "on": "go", "after": 1, "guard": "hp > 0"},
              {"from": "A", "every": 1, "to": "P"},
              {"from": ["A", "End"], "to": "P", "continue": true, "when": "hq > 0"},
              {"from": "A", "to": ["A", "P"]},
              7
            ]}"#,
    );
    let summary: Vec<_> = found.iter().map(|problem| format!("{} {}", problem.code, problem.path())).collect();
    let wanted = [
        "unknown-key intial",
        "wrong-type vars.hp",
        "unknown-key states[3].entry",
        "unknown-choice states[3].type",
        "unknown-choice order",
        "unknown-key transitions[0].form",
        "unknown-key transitions[1].guard",
        "conflict transitions[1].after",
        "wrong-type transitions[5]",
        "duplicate states[1]",
        "reserved vars.time",
        "bad-name vars[\"max hp\"]",
        "unknown-state transitions[0].to",
        "conflict transitions[2].to",
        "dead-row transitions[3].from",
        "conflict transitions[3].continue",
        "unknown-name transitions[3].when",
        "regions transitions[4].to",
    ];
    assert_eq!(summary, wanted);
    let helps: Vec<_> = [0, 2, 5, 6].iter().map(|&at| found[at].help.clone().unwrap().to_string()).collect();
    assert_eq!(helps, ["initial", "enter", "from", "when"].map(|key| format!("Did you mean \"{key}\"?")));
}

#[test]
fn a_state_that_makes_no_sense_is_refused() {
    for (states, said) in [
        ("[]", "has no states"),
        (r#"["*"]"#, "can't be named"),
        (r#"[{"name": "A", "type": "final", "states": ["B"]}]"#, "can't hold states"),
        (r#"[{"name": "A", "states": [{"name": "H", "type": "history"}]}]"#, "nothing to remember"),
        (r#"[{"name": "H", "type": "history"}]"#, "nothing to remember"),
        (r#"[{"name": "A", "states": ["B", {"name": "H", "type": "history", "enter": "emit('x')"}]}]"#, "never active"),
        (r#"[{"name": "A", "states": ["B", {"name": "H", "type": "history", "initial": "H"}]}]"#, "fall back"),
        (r#"[{"name": "A", "initial": "C", "states": ["B"]}, "C"]"#, "\"C\" is not inside \"A\""),
        (r#"{"A": {}}"#, "a list like"),
    ] {
        let found = problems(&format!(r#"{{"states": {states}}}"#));
        assert!(found[0].to_string().contains(said), "{}", found[0]);
    }
}

#[test]
fn broken_json_has_a_line_a_column_and_a_cause() {
    for (json, said) in [
        ("", "line 1, column 1: the text is empty"),
        ("{\n  \"states\": [\"A\",]\n}", "line 2, column 18: a comma comes last"),
        ("{\r\n  \"states\": [\"추적\" \"B\"]}", "line 2, column 19: expected a comma"),
        ("{ states: [] }", "line 1, column 3: expected a key"),
        ("{ 'states': [] }", "no single quotes"),
        ("{\n// why\n}", "line 2, column 1: JSON has no comments"),
        ("{\"states\"： []}", "column 10: `：` is a full-width"),
        ("{“states”: []}", "column 2: `“` is a curly quote"),
        ("{\"a\": fals}", "column 7: expected a value"),
        ("{\"states\": [\"A\"]", "ends too soon"),
        ("{}}", "column 3: text follows"),
    ] {
        let found = problems(json);
        assert!(found[0].to_string().contains(said), "{}", found[0]);
    }
}

#[test]
fn notes_a_byte_order_mark_and_blank_cells_are_accepted() {
    let json = "\u{feff}{\r\n\"$schema\": \"x\", \"note\": \"n\", \"vars\": {\"note\": \"n\"}, \"params\": {\"p\": {\"value\": 1, \"note\": \"n\"}},
        \"transitions\": [{\"from\": \"A\", \"when\": \" \", \"do\": \"\", \"on\": null, \"always\": false, \"to\": \"B\", \"note\": \"n\"}]}";
    let program = Program::from_json(json).unwrap();
    assert_eq!(program.variable_names().collect::<Vec<_>>(), ["p"]);
    assert_eq!(program.definition().rows[0].when, None);
}
