//! A statement, with its `:names` taken out and their values set apart.

use lingshu_core::excerpt;
use serde_json::{Map, Value};
use sqlx::AssertSqlSafe;
use sqlx::mysql::MySqlArguments;
use sqlx::query::Query;

use super::Dialect::{self, MySql, Postgres, Sqlite};
use super::tokens::{Kind, Token, tokens};

pub const MOST_VALUES: usize = 30_000;
const SIZE_LIMIT: usize = 1 << 20;
const READING: [&str; 4] = ["select", "with", "values", "table"];
const WRITING: [&str; 5] = ["insert", "update", "delete", "merge", "replace"];
/// What is left out would end the transaction, change the session, or reach files.
const DEFINING: [&str; 10] =
    ["create", "alter", "drop", "truncate", "rename", "comment", "refresh", "analyze", "call", "do"];

pub struct Statement<'a> {
    /// The text around the values: one piece more than there are values.
    pieces: Vec<String>,
    pub values: Vec<&'a Value>,
    /// It reads or writes rows, and does no more.
    pub is_plain: bool,
    pub creates: bool,
}

impl<'a> Statement<'a> {
    pub fn empty() -> Statement<'a> {
        Statement { pieces: vec![String::new()], values: Vec::new(), is_plain: true, creates: false }
    }

    pub fn reading(sql: &str, params: &'a Map<String, Value>, dialect: Dialect) -> Result<Statement<'a>, String> {
        let [tokens] = &split(sql, dialect)?[..] else {
            return Err("`sql` holds more than one statement. Give each a step of its own".into());
        };
        check_reading(tokens, dialect)?;
        Statement::new(tokens, params, dialect)
    }

    pub fn writing(sql: &str, params: &'a Map<String, Value>, dialect: Dialect) -> Result<Vec<Statement<'a>>, String> {
        let (all, mut statements) = (split(sql, dialect)?, Vec::new());
        for tokens in &all {
            let is_plain = begins_with(tokens, &READING) || begins_with(tokens, &WRITING);
            if !is_plain && !begins_with(tokens, &DEFINING) {
                return Err(format!(
                    "sql.execute does not take `{}`. Its statements change data or tables, in a transaction of their own",
                    first_word(tokens)
                ));
            }
            if !is_plain && dialect == MySql && all.len() > 1 {
                return Err(format!("MySQL cannot undo `{}`. Give it a step of its own", first_word(tokens)));
            }
            let creates = begins_with(tokens, &["create"]);
            statements.push(Statement { is_plain, creates, ..Statement::new(tokens, params, dialect)? });
        }
        Ok(statements)
    }

    fn new(tokens: &[Token], params: &'a Map<String, Value>, dialect: Dialect) -> Result<Statement<'a>, String> {
        let (mut statement, mut rest) = (Statement::empty(), tokens);
        while let Some((token, after)) = rest.split_first() {
            rest = after;
            // Without a list, the word may be that of `position(x in :text)`.
            let is_list = |param: &Token| value_of(param, params).is_ok_and(Value::is_array);
            if let Some((negated, param, after)) = in_list(token, rest).filter(|(_, param, _)| is_list(param)) {
                statement.list(negated, value_of(param, params)?, dialect);
                rest = after;
            } else if token.kind == Kind::Param {
                statement.bind(value_of(token, params)?);
            } else {
                statement.write(token.text);
            }
            if statement.values.len() > MOST_VALUES {
                return Err(format!("`params` fill in more than the limit of {MOST_VALUES} values"));
            }
        }
        Ok(statement)
    }

    /// The text, with `placeholder(index)` in place of each value. It holds none of their data.
    pub fn text(&self, placeholder: impl Fn(usize) -> String) -> String {
        let rest = self.pieces[1..].iter().enumerate().map(|(index, piece)| placeholder(index) + piece);
        self.pieces[0].clone() + &rest.collect::<String>()
    }

    /// Whether a value stands beside `=`, `<>` or `!=`.
    pub fn is_equated(&self, index: usize) -> bool {
        let (before, after) = (self.pieces[index].trim_end(), self.pieces[index + 1].trim_start());
        let is_ordered = before.ends_with("<=") || before.ends_with(">=");
        ["=", "<>", "!="].iter().any(|sign| (before.ends_with(sign) && !is_ordered) || after.starts_with(sign))
    }

    /// For MySQL, which converts a value to whatever its place needs.
    pub fn query(&self) -> Query<'static, sqlx::MySql, MySqlArguments> {
        let query = sqlx::query(AssertSqlSafe(self.text(|_| "? ".into()))).persistent(false);
        self.values.iter().fold(query, |query, value| match (value.as_bool(), value.as_i64(), value.as_f64()) {
            _ if value.is_null() => query.bind(None::<String>),
            (Some(truth), ..) => query.bind(truth),
            (_, Some(whole), _) => query.bind(whole),
            (.., Some(float)) if value.is_f64() => query.bind(float),
            _ => query.bind(as_text(value)),
        })
    }

    pub fn write(&mut self, text: &str) {
        self.pieces.last_mut().expect("there is always a piece").push_str(text);
    }

    fn bind(&mut self, value: &'a Value) {
        if value.is_null() {
            // A bound null needs a type, and the word fits any.
            return self.write(" NULL ");
        }
        self.bind_even_null(value);
    }

    /// The text is then the same whatever the values are, and needs preparing only once.
    pub fn bind_even_null(&mut self, value: &'a Value) {
        self.values.push(value);
        self.pieces.push(String::new());
    }

    fn list(&mut self, negated: bool, value: &'a Value, dialect: Dialect) {
        let items = value.as_array().map_or(&[][..], Vec::as_slice);
        if items.is_empty() && dialect == Postgres {
            return self.write(if negated { "<> ALL('{}')" } else { "= ANY('{}')" });
        }
        self.write(if negated { "NOT IN (" } else { "IN (" });
        if items.is_empty() && dialect == MySql {
            self.write("SELECT NULL FROM DUAL WHERE FALSE");
        }
        for (index, item) in items.iter().enumerate() {
            self.write(if index > 0 { ", " } else { "" });
            self.bind(item);
        }
        self.write(")");
    }
}

/// A list or an object is bound as its JSON.
pub fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// The tokens of each statement, of which there is at least one.
fn split(sql: &str, dialect: Dialect) -> Result<Vec<Vec<Token<'_>>>, String> {
    if sql.len() > SIZE_LIMIT {
        return Err(format!("`sql` is over the statement size limit of {} MiB", SIZE_LIMIT >> 20));
    }
    let tokens = tokens(sql, dialect)?;
    let is_stray = |token: &&Token| match dialect {
        _ if token.text.contains('\0') => true,
        Sqlite => ["?", "$", "@", "#", ":", "::"].contains(&token.text),
        Postgres => token.is("$"),
        // The server runs what is in such a comment.
        MySql => token.is("?") || token.text.starts_with("/*!") || token.text.starts_with("/*M!"),
    };
    if let Some(stray) = tokens.iter().find(is_stray) {
        return Err(format!(
            "`sql` has a stray `{}`. Write a value as :name, and give it in `params`",
            excerpt(stray.text).escape_debug()
        ));
    }
    let trimmed = |tokens: &[Token<'_>]| tokens.iter().rposition(|token| token.kind != Kind::Blank);
    let statements = tokens.split(|token| token.is(";")).filter_map(|one| Some(one[..=trimmed(one)?].to_vec()));
    Some(Vec::from_iter(statements)).filter(|all| !all.is_empty()).ok_or_else(|| "`sql` is empty".into())
}

fn first_word(tokens: &[Token]) -> String {
    let first = tokens.iter().find(|token| token.kind != Kind::Blank && !token.is("("));
    excerpt(first.map_or("(", |token| token.text)).to_string()
}

fn begins_with(tokens: &[Token], words: &[&str]) -> bool {
    words.contains(&first_word(tokens).to_ascii_lowercase().as_str())
}

/// The database refuses writes. This closes what its read-only mode leaves open: ATTACH, and a SELECT into a file.
fn check_reading(tokens: &[Token], dialect: Dialect) -> Result<(), String> {
    let describes = dialect == MySql && begins_with(tokens, &["show", "describe", "desc", "explain"]);
    if !describes && !begins_with(tokens, &READING) {
        return Err(format!(
            "sql.query is read-only: `sql` must begin with SELECT or WITH, not `{}`",
            first_word(tokens)
        ));
    }
    match tokens.iter().find(|token| token.is("into") || token.is("outfile") || token.is("dumpfile")) {
        Some(token) => Err(format!("sql.query is read-only, and does not take `{}`", token.text)),
        None => Ok(()),
    }
}

/// Matches `[NOT] IN (:name)` or `[NOT] IN :name`: whether it is negated, the name, and what follows.
fn in_list<'t, 's>(first: &Token, rest: &'t [Token<'s>]) -> Option<(bool, &'t Token<'s>, &'t [Token<'s>])> {
    let next = |rest: &'t [Token<'s>]| rest[rest.iter().position(|token| token.kind != Kind::Blank)?..].split_first();
    let skip = |rest, text| next(rest).filter(|(token, _)| token.is(text)).map(|(_, rest)| rest);
    let param = |rest| next(rest).filter(|(token, _)| token.kind == Kind::Param);
    let negated = first.is("not");
    let rest = if negated { skip(rest, "in")? } else { first.is("in").then_some(rest)? };
    match skip(rest, "(") {
        Some(inside) => param(inside).and_then(|(name, rest)| Some((negated, name, skip(rest, ")")?))),
        None => param(rest).map(|(name, rest)| (negated, name, rest)),
    }
}

fn value_of<'a>(param: &Token, params: &'a Map<String, Value>) -> Result<&'a Value, String> {
    let name = &param.text[1..];
    params.get(name).ok_or_else(|| format!("`sql` uses :{0}, but `params` has no `{0}`", excerpt(name)))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn rewrite(sql: &str, dialect: Dialect) -> Result<String, String> {
        let params = json!({"a": 1, "单位": "x", "list": [1, 2], "none": [], "nothing": null});
        let statement = Statement::reading(sql, params.as_object().unwrap(), dialect)?;
        Ok(statement.text(|index| format!("<{}>", statement.values[index])))
    }

    #[test]
    fn names_are_bound_only_outside_strings_comments_and_casts() {
        let cases = [
            (Sqlite, "select ':a''s :a', [:a], :单位 /* :a */ ; -- :b", r#"select ':a''s :a', [:a], <"x">"#),
            (Sqlite, r"select '\', :a, :nothing", r"select '\', <1>,  NULL "),
            (
                Postgres,
                "select :a::int, x::a, $t$:a;$t$, v[1:a], v[:a]",
                "select <1>::int, x::a, $t$:a;$t$, v[1:a], v[<1>]",
            ),
            (Postgres, r"select E'\':a' /* /* :a */ :a */, j ? 'k'", r"select E'\':a' /* /* :a */ :a */, j ? 'k'"),
            (Postgres, "select x in ( :list ), x not in :none", "select x IN (<1>, <2>), x <> ALL('{}')"),
            (MySql, "select '\\':a', `:a`, @v:=1--:a # :a\n+1", "select '\\':a', `:a`, @v:=1--<1> # :a\n+1"),
            (MySql, "select position(:a in 'x'), x in (:a, :a)", "select position(<1> in 'x'), x in (<1>, <1>)"),
        ];
        for (dialect, sql, expected) in cases {
            assert_eq!(rewrite(sql, dialect).as_deref(), Ok(expected));
        }
    }

    #[test]
    fn anything_but_one_reading_statement_is_refused() {
        let cases = [
            (Sqlite, "select 1; attach 'x' as y", "more than one"),
            (Sqlite, "attach 'x' as y", "read-only"),
            (Sqlite, "select 'open", "never closed"),
            (Sqlite, "select $a(');attach x as y;--')", "stray `$`"),
            (Postgres, "select $1", "stray `$`"),
            (Postgres, "select :b", "`params` has no `b`"),
            (Postgres, " -- nothing", "empty"),
            (MySql, "select 1 into outfile 'x'", "read-only"),
            (MySql, "select 1 /*! into outfile 'x' */ from t", "stray"),
        ];
        for (dialect, sql, expected) in cases {
            let error = rewrite(sql, dialect).unwrap_err();
            assert!(error.contains(expected), "{sql}: {error}");
        }
    }
}
