use lingshu_skills::check_connection;
use serde_json::json;

#[test]
fn a_password_in_an_address_moves_to_the_secret() {
    let cases = [
        ("sql", json!({"url": "postgres://ops:p%40ss@db/x"}), json!({"url": "postgres://ops@db/x"})),
        ("sql", json!({"url": "mysql://ops:p@ss@db/x"}), json!({"url": "mysql://ops@db/x"})),
        ("sql", json!({"url": "postgres://ops@db/x?password=p%40ss"}), json!({"url": "postgres://ops@db/x"})),
        (
            "http",
            json!({"base_url": "https://ops:p%40ss@erp/api"}),
            json!({"base_url": "https://erp/api", "auth": "basic", "username": "ops"}),
        ),
        (
            "model",
            json!({"provider": "openai", "url": "https://:p%40ss@gpu/v1", "model": "m"}),
            json!({"provider": "openai", "url": "https://gpu/v1", "model": "m"}),
        ),
    ];
    for (kind, mut config, expected) in cases {
        let mut secret = None;
        assert_eq!(check_connection(kind, &mut config, &mut secret), []);
        assert_eq!((&config, secret.as_deref()), (&expected, Some("p@ss")));
        // An edit that keeps the old secret must not look like a change.
        assert_eq!(check_connection(kind, &mut config, &mut None), []);
        assert_eq!(config, expected);
    }
}

#[test]
fn a_problem_names_its_field_and_never_the_password() {
    let cases = [
        ("sqll", json!({}), "kind"),
        ("http", json!({"base_url": "erp.example.com"}), "config.base_url"),
        ("http", json!({"base_url": "http://erp", "auth": "token"}), "config.auth"),
        ("http", json!({"base_url": "http://erp"}), "config.auth"),
        ("http", json!({"base_url": "http://erp", "auth": "basic"}), "config.username"),
        ("http", json!({"base_url": "http://erp", "auth": "header", "header": "a b"}), "config.header"),
        ("model", json!({"provider": "ollama", "url": "http://gpu"}), "config.model"),
        ("sql", json!({"url": "postgres://ops:hunter2@db/x"}), "secret"),
        ("sql", json!({"url": "postgres://ops:1/hunter2@db/x"}), "config.url"),
        ("sql", json!({"url": "postgres://db/x"}), "config.url"),
        ("sql", json!({"url": "postgres:///x?user=ops"}), "config.url"),
        ("sql", json!({"url": "postgres://ops@%2Fsockets/x"}), "config.url"),
        ("sql", json!({"url": "postgres://ops@db/x?hostaddr=10.0.0.1"}), "config.url"),
        ("sql", json!({"url": "postgres://ops@db/x?sslkey=key.pem"}), "config.url"),
        ("sql", json!({"url": "mysql://ops@db/x?socket=a.sock"}), "config.url"),
        ("sql", json!({"url": "sqlite:a.db?mode=rwc"}), "config.url"),
    ];
    for (kind, mut config, field) in cases {
        let problems = check_connection(kind, &mut config, &mut Some("given".into()));
        assert_eq!(problems.iter().map(|problem| &*problem.field.0).collect::<Vec<_>>(), [field], "{config}");
        assert!(!problems[0].to_string().contains("hunter2"));
    }
}
