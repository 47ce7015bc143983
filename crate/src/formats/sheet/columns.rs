//! What a header's words mean.

use super::grid::Record;
use crate::text::nfc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    From,
    On,
    After,
    Every,
    Always,
    When,
    To,
    Do,
    Continue,
    Reenter,
    Note,
    Parent,
    Type,
    Initial,
    Enter,
    Tick,
    Exit,
    Variable,
    Param,
    Value,
    Min,
    Max,
    Step,
    Machine,
    Order,
}

/// In bytes. A longer cell is prose.
const LONGEST_HEADING: usize = 48;

/// In lower case, with only letters and digits.
const WORDS: [(Column, &str); 25] = [
    (
        Column::From,
        "from state states currentstate current source sourcestate fromstate src presentstate oldstate startstate \
         previousstate origin 从 状态 当前状态 源状态 现态 狀態 當前狀態 상태 현재상태 출발 từ trạngthái trạngtháihiệntại",
    ),
    (
        Column::On,
        "on event events trigger triggers input onevent eventname signal message stimulus \
         事件 触发 触发器 输入 觸發 이벤트 트리거 입력 sựkiện đầuvào",
    ),
    (Column::After, "after delay timeout"),
    (Column::Every, "every"),
    (Column::Always, "always"),
    (Column::When, "when guard guards condition conditions cond if guardcondition 条件 條件 조건 khi điềukiện"),
    (
        Column::To,
        "to nextstate next target targetstate tostate destination destinationstate dest dst newstate endstate goto \
         到 下一状态 下一个状态 目标状态 目标 次态 下一狀態 目標狀態 다음상태 대상 도착 đến trạngtháitiếptheo trạngtháikếtiếp",
    ),
    (Column::Do, "do action actions effect effects output 动作 操作 動作 동작 액션 hànhđộng"),
    (Column::Continue, "continue"),
    (Column::Reenter, "reenter"),
    (Column::Note, "note notes comment comments description remark remarks 备注 说明 備註 비고 메모 설명 ghichú"),
    (Column::Parent, "parent"),
    (Column::Type, "type"),
    (Column::Initial, "initial"),
    (Column::Enter, "enter"),
    (Column::Tick, "tick"),
    (Column::Exit, "exit"),
    (Column::Variable, "variable"),
    (Column::Param, "param"),
    (Column::Value, "value"),
    (Column::Min, "min"),
    (Column::Max, "max"),
    (Column::Step, "step"),
    (Column::Machine, "machine"),
    (Column::Order, "order"),
];

impl Column {
    /// Ignores case, spaces and a remark in brackets: `Next State` and `After (s)` are known.
    pub fn named(cell: &str) -> Option<Column> {
        let head = cell.split(['(', '（']).next().filter(|head| head.len() < LONGEST_HEADING)?;
        let word: String = nfc(head).to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect();
        WORDS.iter().find(|(_, words)| words.split(' ').any(|known| known == word)).map(|entry| entry.0)
    }

    /// A record that started with one of these words could be taken for a header.
    pub fn starts_header(self) -> bool {
        matches!(self, Column::From | Column::Variable | Column::Param | Column::Machine)
    }

    /// As an export writes it.
    pub fn word(self) -> &'static str {
        WORDS[self as usize].1.split(' ').next().unwrap_or_default()
    }

    /// Also for a cell like `Event / Trigger`, whose words agree.
    fn heading(cell: &str) -> Option<Column> {
        let mut meanings = cell.split('/').map(Column::named);
        let first = meanings.next()??;
        meanings.all(|other| other == Some(first)).then_some(first)
    }
}

/// An export follows its rows with a table for each thing that rows can't hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    Rows,
    States,
    Variables,
    Params,
    Machine,
}

impl Table {
    pub fn word(self, column: Column) -> &'static str {
        if self == Table::States && column == Column::From { "state" } else { column.word() }
    }

    pub fn columns(self) -> &'static [Column] {
        use Column::*;
        match self {
            Table::Rows => &[From, On, After, Every, Always, When, To, Do, Continue, Reenter, Note],
            Table::States => &[From, Parent, Type, Initial, Enter, Tick, Exit, Note],
            Table::Variables => &[Variable, Value],
            Table::Params => &[Param, Value, Min, Max, Step, Note],
            Table::Machine => &[Machine, Order, Initial, Enter, Tick, Note],
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub table: Table,
    /// By cell; `None` for one that this table has no use for.
    pub columns: Vec<Option<Column>>,
}

impl Header {
    pub fn assumed(table: Table, columns: &[Column]) -> Self {
        Self { table, columns: columns.iter().copied().map(Some).collect() }
    }

    pub fn of(record: &Record) -> Option<Header> {
        use Column::*;
        let mut columns: Vec<_> = record.cells.iter().map(|cell| Column::heading(cell)).collect();
        let has = |column| columns.contains(&Some(column));
        // In a matrix, "next" is as likely an event.
        let is_matrix = !(has(On) || has(When) || has(Do))
            && record.filled().count() > 2
            && record.filled().any(|cell| cell.eq_ignore_ascii_case("next") || cell.eq_ignore_ascii_case("target"));
        let table = match () {
            () if has(From) && (has(To) || (has(On) && has(Do))) && !is_matrix => Table::Rows,
            () if has(From) && has(Parent) => Table::States,
            () if has(Variable) && has(Value) => Table::Variables,
            () if has(Param) && has(Value) => Table::Params,
            () if has(Machine) && has(Order) => Table::Machine,
            () => return None,
        };
        columns.iter_mut().for_each(|column| *column = column.filter(|column| table.columns().contains(column)));
        Some(Header { table, columns })
    }

    /// Whether a record below a header starts another table. Only whole, known headers do, since states and events
    /// may well be named `state` or `to`.
    pub fn follows(&self, record: &Record, first: &[String]) -> Option<Header> {
        let is_export = |table: &Table| {
            let words = table.columns().iter().map(|&column| table.word(column));
            record.filled().count() == words.len()
                && record.filled().zip(words).all(|(cell, word)| cell.eq_ignore_ascii_case(word))
        };
        let is_further = [Table::States, Table::Variables, Table::Params, Table::Machine].iter().any(is_export);
        (is_further || record.cells == first || self.table != Table::Rows && Self::is_all_known(record))
            .then(|| Header::of(record))
            .flatten()
    }

    fn is_all_known(record: &Record) -> bool {
        Header::of(record).is_some_and(|header| header.columns.iter().flatten().count() == record.filled().count())
    }

    /// A dash stands for an empty cell.
    pub fn cell<'r>(&self, record: &'r Record, column: Column) -> &'r str {
        let cell = self.columns.iter().position(|&other| other == Some(column)).map_or("", |index| record.cell(index));
        if crate::cell_text::is_nothing(cell) { "" } else { cell }
    }
}
