//! Errors and notes of imports and exports.

use crate::diagnostic::Message;

catalogue! {
    // Any format
    more_notes(count: usize) = phrase("{count} more notes are past the limit of 1,000.");
    no_format(name: &str) = error("unknown-choice", "no format named {name:quoted}");
    csharp_not_imported() = error("format", "C# can be exported, but not imported", "Keep the machine's JSON too.");
    character_lost() = phrase("A character here was lost, as happens to a file that is not saved as UTF-8.");
    export_too_long() = phrase("This is over the limit of 16 MB of text, so it can't be imported again.");
    import_empty() = error("format", "the text is empty");
    format_unknown() = error("format", "this text is in no format that holds a state machine");
    known_formats() = phrase(
        "Use a table with a header like \"from, on, to\" (CSV or TSV), a Mermaid stateDiagram, SCXML, XState's JSON \
         or Stateyard's JSON.",
    );
    import_not_utf8() = error(
        "encoding",
        "this text is not UTF-8",
        "Save it again as UTF-8: in Excel, choose \"CSV UTF-8\" under Save As.",
    );
    import_too_many_states() = error("limit", "there are more states than the limit of 10,000", "Split the machine.");
    import_too_many_rows() = error("limit", "there are more rows than the limit of 100,000", "Split the machine.");
    problem_in_cell(key: &str, problem: Message) = phrase("in {key:quoted}, {problem}");
    variable_declared(name: &str, start: &str) = phrase("{name:quoted} is now a variable that starts as {start}.");
    too_many_sense_uses() = error(
        "limit",
        "the scene's senses and actions are used in more ways than the limit of 1,000",
        "Use fewer fields.",
    );
    no_machine_to_export(name: &str) = error("unknown-name", "no machine named {name:quoted}");
    machine_without_scene(name: &str) =
        phrase("This is the machine {name:quoted} without its scene: its arena and its groups.");
    tuned_as_first_group(group: &str) =
        phrase("Its groups differ in their params or variables. It has those of the first, {group:quoted}.");
    function_not_exported(format: &str, name: &str) = error(
        "unsupported",
        "the {format} format can't hold the declared function {name:quoted}",
        "Export it as JSON, or use a variable or an emit in its place.",
    );
    event_not_exported(format: &str, name: &str) = error(
        "unsupported",
        "the {format} format can't hold the declared fields of {name:quoted}",
        "Export it as JSON, or send only numbers.",
    );
    value_not_exported(format: &str, name: &str, kind: Message) = error(
        "unsupported",
        "{name:quoted} is {kind}, which the {format} format can't hold here",
        "Export it as JSON, or use a number in its place.",
    );
    one_machine_of_several(name: &str) =
        phrase("This is the machine {name:quoted} without its scene: its other machines, its arena and its groups.");

    // Spreadsheets
    sheet_no_header() = error(
        "syntax",
        "this table has no header that says what its columns are",
        "Put one above the rows, like \"from, on, when, to, do\". Or write a matrix, with states down the side and \
         events across the top.",
    );
    sheet_only_rows() = phrase("Only the rows were taken. Open it as a file for its states and variables.");
    sheet_further_tables() = phrase(
        "A table of rows alone can't hold nesting, states' actions, the first state or variables, so they follow in \
         tables of their own. Keep those with it.",
    );
    sheet_lacks_name() = phrase("A table of rows alone does not hold the machine's name.");
    sheet_open_quote() =
        error("syntax", "this cell's quote is never closed", "Close it, and write a quote inside a quoted cell twice.");
    sheet_not_a_row(text: &str) = phrase("{text:quoted} is not a row of the table, and was left out.");
    sheet_unknown_column(heading: &str) =
        phrase("The column {heading:quoted} means nothing in a table, and was left out.");
    sheet_column_twice(first: &str, second: &str, column: &str) = error(
        "syntax",
        "the columns {first:quoted} and {second:quoted} both mean \"{column}\"",
        "Rename or remove one of them.",
    );
    sheet_cell_unheaded(cell: &str) = error(
        "syntax",
        "the cell {cell:quoted} has no heading above it",
        "Give its column one. If it is part of the cell before, put that in double quotes.",
    );
    sheet_no_order() = error("syntax", "this is no order", "Write act-first or decide-first.");
    sheet_no_parent(parent: &str) = error(
        "syntax",
        "no state named {parent:quoted} stands above this one",
        "List each parent before its children.",
    );
    sheet_no_source() = error("syntax", "this row has no state to start from", "Name one, or write *.");
    sheet_source_repeated(from: &str) = phrase("This row names no state, so it starts from {from:quoted} too.");
    sheet_two_triggers() = error(
        "syntax",
        "a row has only one of \"on\", \"after\", \"every\" and \"always\"",
        "Keep one, or split it into two rows.",
    );
    sheet_no_state_type(word: &str) = error(
        "syntax",
        "{word:quoted} is no type of state",
        "Write parallel, final, history, deep-history or nothing.",
    );
    sheet_matrix_cell_unheaded(cell: &str) = error(
        "syntax",
        "the cell {cell:quoted} lacks a heading above it or beside it",
        "Name a state at the side and an event at the top.",
    );
    sheet_remark(text: &str) = phrase("The remark {text:quoted} was left out.");
    sheet_dead_end(name: &str) = phrase("{name:quoted} has no cells of its own, so nothing leaves it.");
    sheet_event_is_guard(cell: &str) = phrase("{cell:quoted} compares, so it is the row's condition and not an event.");
    sheet_timer_lacks_length(cell: &str) = error(
        "syntax",
        "the timer {cell:quoted} has no length",
        "Give it one, as in `after 2`. For an event of that name, put double quotes in the cell around it.",
    );
    sheet_event_is_timer(cell: &str, length: &str) = phrase(
        "{cell:quoted} is a timer whose length is {length:quoted}. For an event of that name, put double quotes in \
         the cell around it.",
    );
    sheet_not_a_number(cell: &str) =
        error("syntax", "{cell:quoted} is not a number", "Write it like 1500 or -0.5, with no thousands separator.");
    sheet_not_a_boolean(cell: &str) = error("syntax", "{cell:quoted} is not true or false", "Write true, or nothing.");
    sheet_ambiguous_comma(whole: &str, rest: &str) = error(
        "syntax",
        "{whole},{rest} could have a decimal comma or a thousands separator",
        "Write {whole}.{rest} or {whole}{rest}.",
    );
    sheet_condition_is_code(words: &str, code: &str) = phrase("The condition {words:quoted} is now {code:quoted}.");
    sheet_condition_is_variable(words: &str, name: &str) =
        phrase("The condition {words:quoted} is the variable {name:quoted}.");
    sheet_action_is_emit(words: &str, code: &str) =
        phrase("The action {words:quoted} is now `{code}`, which tells your game.");
    sheet_states_differ_in_case(first: &str, second: &str) =
        phrase("{first:quoted} and {second:quoted} differ in case, so they are two states.");

    // Mermaid
    mermaid_no_diagram() = error(
        "syntax",
        "there is no state diagram in this text",
        "Start it with the line stateDiagram-v2. Flowcharts and other diagrams can't be imported.",
    );
    mermaid_second_diagram() = phrase("Only the first state diagram was read. Paste another on its own.");
    mermaid_open_brace() = error("syntax", "this state's `{` is never closed", "End its contents with `}`.");
    mermaid_lacks_end(end: &str) = error("syntax", "`{end}` is missing", "Close what this line opens.");
    mermaid_lacks_name() = error("syntax", "a state's name is missing", "Write an arrow like `Idle --> Run : go`.");
    mermaid_stray_closing_brace() = error("syntax", "this `}` closes nothing", "Remove it.");
    mermaid_stray_opening_brace() = error("syntax", "this `{` opens no state", "Write `state Name {`.");
    mermaid_unknown_marker(marker: &str) = phrase("Mermaid has no {marker}, so this is a plain state.");
    mermaid_stray_note() = error("syntax", "this note is beside no state", "Write `note right of Idle : text`.");
    mermaid_open_note() = error("syntax", "this note never ends", "Put `end note` on a line after it.");
    mermaid_inner_diagram() = phrase("The diagram inside this state was left out.");
    mermaid_name_with_spaces(name: &str) =
        phrase("{name:quoted} is one state here. Mermaid draws a box for each of its words.");
    mermaid_not_an_arrow() = error("syntax", "this is not an arrow of a state diagram", "Write `-->`.");
    mermaid_title_twice(title: &str, name: &str) =
        phrase("Another state is named {title:quoted}, so this one is {name:quoted}.");
    mermaid_fork_is_choice(name: &str) =
        phrase("The branches of the fork {name:quoted} share states, so it takes one of them at a time.");
    mermaid_fork_is_parallel(name: &str) =
        phrase("The fork {name:quoted} is now a parallel state, with a region for each branch.");
    mermaid_needs_scene(name: &str) = phrase("This machine uses {name:quoted}, so it runs only in a scene.");
    mermaid_no_start(first: &str) = phrase("There is no start arrow here, so {first:quoted} comes first.");
    mermaid_start_label(label: &str) =
        phrase("Nothing waits at a start arrow, so its label {label:quoted} is only a note.");
    mermaid_several_starts(name: &str) = phrase("The start arrows here leave from a new state, {name:quoted}.");
    mermaid_label_is_event(label: &str) =
        phrase("The label {label:quoted} is not valid code, so all of it is an event's name.");
    mermaid_label_is_wildcard(label: &str, event: &str) =
        phrase("{label:quoted} would match other events too, so this arrow's event is {event:quoted}.");
    mermaid_label_twice(event: &str) =
        phrase("Another arrow from here has the same label, so this one's event is {event:quoted}.");
    mermaid_no_label(event: &str) = phrase("This arrow has no label, so its event is {event:quoted}.");

    // Importing a statechart
    chart_initial_action() = error(
        "unsupported",
        "an action on an initial transition would also run when the state is entered another way",
        "Move it to the entry of the initial state.",
    );
    chart_history_from_inside() = phrase(
        "On its way to a history around it, a row leaves all that is below that history's parent, even the states \
         that it then returns to.",
    );
    chart_root_exit() = phrase("The machine's own exit actions were left out: it has no final state to run them in.");

    // Exporting a statechart. `format` is SCXML or XState.
    chart_tick_event(format: &str, event: &str) =
        phrase("{format} has no tick. On each frame, send {event:quoted}, with the seconds in `dt`.");
    chart_tick_events(format: &str, first: &str, second: &str) = phrase(
        "{format} has no tick. On each frame, send {first:quoted} and then {second:quoted}, with the seconds in `dt`.",
    );
    chart_catch_all(format: &str) = error(
        "unsupported",
        "in {format}, timers and ticks are events, and this row on \"*\" would take them",
        "List the events that it is for.",
    );
    chart_timer_guard(format: &str) = error(
        "unsupported",
        "{format} tests a timer's guard once, where this row goes on waiting",
        "Give it a number of seconds or a param, and a \"to\" outside its state.",
    );
    chart_history_may_differ(format: &str) =
        phrase("On its way to a history around it, {format} may not leave the states that it returns to.");
    xstate_always_reenters() = error(
        "unsupported",
        "XState stops an \"always\" transition that enters the same state again, and this row does not",
        "Remove \"reenter\".",
    );
    chart_one_region(format: &str) = error(
        "unsupported",
        "this row changes one region and leaves the others be, which {format} can't do from outside it",
        "Start the row from that region.",
    );
    xstate_between_regions() = error(
        "unsupported",
        "this row leaves and enters a whole parallel state, where XState would only restart its regions",
        "Start it from the parallel state, with \"reenter\".",
    );
    chart_too_many_rivals(format: &str) = error(
        "unsupported",
        "too many rows compete with one another to be put in order for {format}",
        "Split the machine.",
    );
    chart_any_state_to_nested(format: &str) = error(
        "unsupported",
        "{format} has no transition from any state to a nested one that can hold this row's timer, chance or \
         \"reenter\"",
        "Start the row from the target's parent.",
    );
    chart_guard_twice(format: &str) = error(
        "unsupported",
        "in {format} a lower row would have to test this row's guard again, which would not give the same answer",
        "Move this row below those of the states inside its own.",
    );
    chart_order_narrower(format: &str, rival: u32) = error(
        "unsupported",
        "{format} can't keep this row's order with transitions[{rival}], which takes some of its events",
        "Move it above that row, or list its events.",
    );
    chart_order_same_moment(format: &str, rival: u32) = error(
        "unsupported",
        "{format} can't keep this row's order with transitions[{rival}], which is due at the same moment",
        "Give the two different lengths.",
    );
    chart_order_both_fire(format: &str, rival: u32) = error(
        "unsupported",
        "{format} can't keep this row's order with transitions[{rival}], which can fire along with it",
        "Merge the two rows, or move this one last.",
    );
    chart_order_earlier_region(format: &str, rival: u32) = error(
        "unsupported",
        "{format} can't keep this row's order with transitions[{rival}], which is in an earlier region",
        "Put the rows in the order of their regions.",
    );
    chart_order_event_taken(format: &str, rival: u32) = error(
        "unsupported",
        "{format} can't keep this row's order with transitions[{rival}], which would keep the event from it",
        "Move this row into a region.",
    );

    // Importing SCXML
    xml_too_many_attributes() = error("limit", "this element is past the limit of 500 attributes", "Remove some.");
    xml_broken(reason: &str) = error(
        "syntax",
        "broken XML: {reason}",
        "Check that each tag is closed. In an attribute, write < as &lt; and & as &amp;.",
    );
    xml_entities() =
        error("limit", "XML entities could expand past the limit of 16 MB of text", "Write their text in place.");
    scxml_other_root(tag: &str) = error(
        "format",
        "this XML is a <{tag}>, not an <scxml>",
        "Save a spreadsheet as CSV, and a diagram as Mermaid or SCXML.",
    );
    scxml_history_action() = error(
        "unsupported",
        "an action on a history's default transition can't be imported",
        "Move it to the target's <onentry>.",
    );
    scxml_foreign_element(tag: &str) = phrase("<{tag}> is not part of SCXML, and was left out.");
    scxml_no_id(id: &str) = error("syntax", "no state has the id {id:quoted}", "Check its spelling and case.");
    scxml_script(tag: &str) = error(
        "unsupported",
        "<{tag}> can't be imported",
        "Write it as <assign> and <if>, or do that work in your game's listener.",
    );
    scxml_invoke(tag: &str) = error(
        "unsupported",
        "<{tag}> can't be imported",
        "Start the work from your game, and have it send an event when it is done.",
    );
    scxml_structured_data(tag: &str) = error(
        "unsupported",
        "<{tag}> can't be imported",
        "A table's data is only numbers and booleans: use a variable for each.",
    );
    scxml_misplaced(tag: &str) =
        error("unsupported", "<{tag}> can't be imported", "Remove it, or move it to where SCXML allows it.");
    scxml_data_renamed(id: &str, name: &str) = phrase("The data {id:quoted} is the variable {name:quoted}.");
    scxml_data_source() = error(
        "unsupported",
        "<data> from a file or in XML can't be imported",
        "Give it a number or a boolean in `expr`.",
    );
    scxml_late_binding() = error(
        "unsupported",
        "late binding of a state's <data> can't be imported",
        "Assign its value in the state's <onentry>.",
    );
    scxml_data_lacks_value(id: &str, start: &str) = phrase("{id:quoted} has no value, so it starts as {start}.");
    scxml_if_too_deep() =
        error("unsupported", "an <if> nested past the limit of 128 deep can't be imported", "Flatten some levels.");
    scxml_computed_cancel() =
        error("unsupported", "<cancel> with a computed id can't be imported", "Name the send in `sendid`.");
    scxml_log() = phrase("This <log> and any others were left out.");
    scxml_assign_undeclared(location: &str) = error(
        "unsupported",
        "<assign> to {location:quoted}, which no <data> declares, can't be imported",
        "Declare it as a number or a boolean.",
    );
    scxml_two_types(location: &str) = error(
        "unsupported",
        "giving {location:quoted} both numbers and booleans can't be imported",
        "Keep each variable to one type.",
    );
    scxml_computed_send(key: &str) = error(
        "unsupported",
        "<send> with a computed `{key}expr` can't be imported",
        "Write it as plain text in `{key}`.",
    );
    scxml_send_idlocation() = error("unsupported", "<send> with `idlocation` can't be imported", "Give it an `id`.");
    scxml_send_type() = error(
        "unsupported",
        "<send> of another `type` than SCXML's own can't be imported",
        "Send it to #_parent, which becomes an emit.",
    );
    scxml_send_target(target: &str) = error("unsupported", "<send> to {target:quoted} can't be imported");
    scxml_delayed_send_target(target: &str) =
        error("unsupported", "a delayed <send> to {target:quoted} can't be imported");
    scxml_send_targets() = phrase("Send it to the machine itself, or at once to #_internal or #_parent.");
    scxml_not_a_delay(text: &str) = error("syntax", "{text:quoted} is not a delay", "Write it like 2s or 500ms.");

    // JavaScript that a table's language can't say
    script_help() = phrase("A table has only numbers and booleans, with arithmetic, Math and In().");
    script_too_deep() = error("unsupported", "an expression nested past the limit of 128 deep can't be imported");
    script_expression(source: &str) = error("unsupported", "the expression {source:quoted} can't be imported");
    script_word(word: &str) = error("unsupported", "{word:code} can't be imported");
    script_string(text: &str) = error("unsupported", "the string {text} can't be imported");
    script_array() = error("unsupported", "an array can't be imported");
    script_object() = error("unsupported", "an object can't be imported");
    script_function(name: &str) = error("unsupported", "the function {name:code} can't be imported");
    script_undeclared(name: &str) = error("unsupported", "{name:code}, which no <data> declares, can't be imported");
    script_mixed_choice() = error("unsupported", "a choice between a number and a boolean can't be imported");
    script_numeric_logic() = error("unsupported", "`&&` or `||` that gives a number can't be imported");
    script_mixed_comparison() = error("unsupported", "a comparison of a number with a boolean can't be imported");

    // Exporting SCXML
    scxml_hosted(names: &[&str]) = phrase("SCXML has none of these, so its host must supply them: {names}.");
    scxml_missing_fields() =
        phrase("In SCXML a missing field is undefined, not 0: send each event with all the fields it needs.");
    scxml_params() = phrase("Params became data like the variables, without their sliders.");
    scxml_encoded_names() =
        phrase("A character that SCXML does not allow in a name is written by its code, like _x0020_ for a space.");

    // Importing XState
    xstate_source_code() = error(
        "format",
        "this is JavaScript, and XState machines are imported as JSON",
        "Paste what `JSON.stringify(machine.config)` gives, or choose JSON under Export in Stately's editor.",
    );
    xstate_no_states() =
        error("format", "this JSON has no \"states\" object", "Use the configuration that `createMachine` takes.");
    xstate_not_a_state(key: &str) = error(
        "syntax",
        "{key:quoted} is not a state that XState knows",
        "A state is an object, whose type is parallel, final, history or left out.",
    );
    xstate_no_target(target: &str) = error(
        "syntax",
        "no state is found at {target:quoted}",
        "Name a sibling, a child as \".child\", or any state as \"#id\".",
    );
    xstate_state_key(key: &str) = phrase("{key:quoted} has no place in a table, and was left out.");
    xstate_no_initial(first: &str) = phrase("No initial state is named here, so {first:quoted} comes first.");
    xstate_context_value(key: &str) = phrase("The context's {key:quoted} is no number or boolean, and was left out.");
    xstate_context_renamed(key: &str, name: &str) = phrase("The context's {key:quoted} is the variable {name:quoted}.");
    xstate_unnamed_guard() = error(
        "unsupported",
        "this guard has no name, as happens to a function in JSON",
        "Give it a name in the machine's setup.",
    );
    xstate_guard_is_variable(guard: &str, name: &str) = phrase(
        "The guard {guard:quoted} is now the variable {name:quoted}, which starts as false: set it from your game.",
    );
    xstate_delay_is_param(delay: &str, name: &str) = phrase(
        "JSON does not hold the length of the delay {delay:quoted}. It is the param {name:quoted}, set to 1 second.",
    );
    xstate_unnamed_action() = phrase("An action here has no name, as happens to a function in JSON, and was left out.");
    xstate_action_is_emit(name: &str) =
        phrase("The action {name:quoted} is now an emit of that name, for your game to act on.");
    xstate_field_value(key: &str) = phrase("The field {key:quoted} is no number or boolean, and was left out.");
    xstate_log() = phrase("A log action was left out.");
    xstate_own_action(kind: &str) = error(
        "unsupported",
        "XState's own action \"{kind}\" can't be imported in this form",
        "Give it a name, which becomes an emit; or name it by code, like \"raise('go')\".",
    );
    xstate_assign() = phrase("What this action assigns, other than plain numbers and booleans, was left out.");
    xstate_invoke(name: &str, done: &str, error: &str) = phrase(
        "Nothing is invoked. Start {name:quoted} from your game, and send {done:quoted} or {error:quoted} when it \
         ends.",
    );
    xstate_delay_is_event(event: &str) =
        phrase("To be looked at only once, as in XState, this delay is the event {event:quoted}.");
    xstate_not_a_transition(found: Message) =
        error("syntax", "{found} is not a transition", "Write a target, or an object with one.");
    xstate_transition_key(key: &str) = phrase("{key:quoted} has no place in a row, and was left out.");
    xstate_from_final() = phrase("The machine has ended in this state, so its transition was left out.");
    xstate_version_4_differs() =
        phrase("Version 4 may run other entry and exit actions than this row does, and restart other timers.");
    xstate_endless_always() = error(
        "unsupported",
        "an \"always\" transition that changes no state would fire for ever in a table",
        "Give it a target, or move its actions to \"entry\".",
    );
    xstate_restarts_regions() = error(
        "unsupported",
        "a row can't restart all of a parallel state's regions on the way into another parallel state",
        "Set \"reenter\" on the outer one's transition, or target a region.",
    );
    xstate_history_of_active_parent() = phrase(
        "While a history's parent is active, XState has its own idea of what that history holds, so this row may end \
         in another state.",
    );
    xstate_history_target() =
        phrase("Version 4 may pass over this history's \"target\", where a row goes there until it remembers.");
    xstate_history_to_source() = phrase(
        "If this history leads back to the transition's own state, XState enters that state again without its exit, \
         and keeps its old timers too. A row leaves it first, as with \"reenter\".",
    );
    xstate_always_order() = phrase(
        "When \"always\" transitions fire together, their actions run in the order of their regions, where XState \
         starts with the state that it entered first.",
    );
    xstate_shared_event() = error(
        "unsupported",
        "this transition between regions shares its event with others in the same parallel state",
        "Have the region that it enters take the event itself.",
    );
    xstate_lost_conflict() = phrase(
        "If another transition for this event loses to a different region's, this row still fires, where XState may \
         drop both.",
    );
    xstate_too_many_rivals() = error(
        "unsupported",
        "too many transitions in parallel states compete to be put in order",
        "Split the machine.",
    );

    // Exporting XState
    xstate_needs_guards(names: &[&str]) = phrase("JSON holds no functions. Give XState these guards: {names:quoted}.");
    xstate_needs_many_guards(names: &[&str]) =
        phrase("JSON holds no functions. Give XState these guards: {names:quoted} and more.");
    xstate_needs_actions(names: &[&str]) =
        phrase("JSON holds no functions. Give XState these actions: {names:quoted}.");
    xstate_needs_many_actions(names: &[&str]) =
        phrase("JSON holds no functions. Give XState these actions: {names:quoted} and more.");
    xstate_needs_delays(names: &[&str]) = phrase("JSON holds no functions. Give XState these delays: {names:quoted}.");
    xstate_needs_many_delays(names: &[&str]) =
        phrase("JSON holds no functions. Give XState these delays: {names:quoted} and more.");
    xstate_params() = phrase("Params went into the context with the variables, without their sliders.");
    xstate_state_name(name: &str) = error("unsupported", "XState can't have a state named {name:quoted}", "Rename it.");
    xstate_numbered_regions(name: &str) = error(
        "unsupported",
        "XState would reorder the regions of {name:quoted} that have numbers for names",
        "Rename them.",
    );
    xstate_deep_start(name: &str) = error(
        "unsupported",
        "XState starts a state only in one of its own children, and {name:quoted} starts deeper",
        "Give each level its own \"initial\".",
    );
    xstate_deep_machine_start() = error(
        "unsupported",
        "XState starts a state only in one of its own children, and the machine starts deeper",
        "Give each level its own \"initial\".",
    );

    // Exporting C#
    csharp_scene(class: &str) =
        phrase("Your game supplies the scene's senses and actions, by implementing {class}.IScene.");
    csharp_too_many_steps() = error(
        "limit",
        "C# has a branch for each combination of active states and guards, and this machine is past the limit of \
         400,000 steps in them",
        "Export parallel regions as machines of their own, or use fewer states and guards.",
    );
}
