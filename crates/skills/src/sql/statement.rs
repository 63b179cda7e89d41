//! One reading statement, with its `:names` taken out and their values set apart.

use lingshu_core::excerpt;
use serde_json::{Map, Value};
use sqlx::query::Query;
use sqlx::{AssertSqlSafe, Database, Encode, Type};

use super::Dialect::{self, MySql, Postgres, Sqlite};
use super::tokens::{Kind, Token, tokens};

const MOST_VALUES: usize = 30_000;
const SIZE_LIMIT: usize = 1 << 20;

pub struct Statement<'a> {
    /// The text around the values: one piece more than there are values.
    pieces: Vec<String>,
    pub values: Vec<&'a Value>,
}

impl<'a> Statement<'a> {
    pub fn new(sql: &str, params: &'a Map<String, Value>, dialect: Dialect) -> Result<Statement<'a>, String> {
        if sql.len() > SIZE_LIMIT {
            return Err(format!("`sql` is over the statement size limit of {} MiB", SIZE_LIMIT >> 20));
        }
        let mut tokens = tokens(sql, dialect)?;
        while tokens.pop_if(|last| last.kind == Kind::Blank || last.is(";")).is_some() {}
        check(&tokens, dialect)?;
        let mut statement = Statement { pieces: vec![String::new()], values: Vec::new() };
        let mut rest = &tokens[..];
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

    /// For the databases that convert a value to whatever its place needs.
    pub fn query<DB: Database>(&self) -> Query<'static, DB, DB::Arguments>
    where
        for<'q> bool: Encode<'q, DB> + Type<DB>,
        for<'q> i64: Encode<'q, DB> + Type<DB>,
        for<'q> f64: Encode<'q, DB> + Type<DB>,
        for<'q> String: Encode<'q, DB> + Type<DB>,
    {
        let query = sqlx::query(AssertSqlSafe(self.text(|_| "? ".into())));
        self.values.iter().fold(query, |query, value| match (value.as_bool(), value.as_i64(), value.as_f64()) {
            (Some(truth), ..) => query.bind(truth),
            (_, Some(whole), _) => query.bind(whole),
            (.., Some(float)) if value.is_f64() => query.bind(float),
            _ => query.bind(as_text(value)),
        })
    }

    fn write(&mut self, text: &str) {
        self.pieces.last_mut().expect("there is always a piece").push_str(text);
    }

    fn bind(&mut self, value: &'a Value) {
        if value.is_null() {
            // A bound null needs a type, and the word fits any.
            return self.write(" NULL ");
        }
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

/// The database refuses writes. These checks close what its read-only mode leaves open: a second
/// statement that ends the mode, ATTACH, and a SELECT into a file.
fn check(tokens: &[Token], dialect: Dialect) -> Result<(), String> {
    if tokens.iter().any(|token| token.is(";")) {
        return Err("`sql` holds more than one statement. Give each a step of its own".into());
    }
    let first = tokens.iter().find(|token| token.kind != Kind::Blank && !token.is("(")).ok_or("`sql` is empty")?;
    let describes = dialect == MySql && ["show", "describe", "desc", "explain"].iter().any(|word| first.is(word));
    if !describes && !["select", "with", "values", "table"].iter().any(|word| first.is(word)) {
        return Err(format!(
            "sql.query is read-only: `sql` must begin with SELECT or WITH, not `{}`",
            excerpt(first.text)
        ));
    }
    for token in tokens {
        let foreign_placeholder = match dialect {
            Sqlite => ["?", "$", "@", "#", ":", "::"].contains(&token.text),
            Postgres => token.is("$"),
            MySql => token.is("?"),
        };
        if foreign_placeholder {
            return Err(format!("`sql` has a stray `{}`. Write a value as :name, and give it in `params`", token.text));
        }
        let hidden_code = dialect == MySql && (token.text.starts_with("/*!") || token.text.starts_with("/*M!"));
        let into = token.is("into") || token.is("outfile") || token.is("dumpfile");
        if into || hidden_code || token.text.contains('\0') {
            return Err(format!("sql.query is read-only, and does not take `{}`", excerpt(token.text).escape_debug()));
        }
    }
    Ok(())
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
        let statement = Statement::new(sql, params.as_object().unwrap(), dialect)?;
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
            (MySql, "select 1 /*! into outfile 'x' */ from t", "read-only"),
        ];
        for (dialect, sql, expected) in cases {
            let error = rewrite(sql, dialect).unwrap_err();
            assert!(error.contains(expected), "{sql}: {error}");
        }
    }
}
