use super::*;
use crate::support::smtp::{LOGIN, Smtp};

#[tokio::test]
#[ignore = "needs aiosmtpd"]
async fn smtp_carries_chinese_and_attachments_and_data_adds_no_header() {
    let (server, smtp) = (Server::new().await, Smtp::start().await);
    let name = "二〇二七年一月份第一分厂设备运行情况日报表（终稿）.csv";
    let (title, message) = ("设备日报\r\nBcc: spy@example.com", "第一行\n.\nRCPT TO:<spy@example.com>\n<b>末行</b>");
    for (index, (security, secret)) in [("tls", LOGIN), ("starttls", LOGIN), ("none", "")].into_iter().enumerate() {
        connect(&server, security, "email", with(smtp.config(security), json!({"to": ["usual@example.com"]})), secret)
            .await;
        let (to, files) = (["a@example.com；值班室 <b@example.com>"], [format!("报表/{name}")]);
        let step =
            notify(json!({"connection": security, "title": title, "message": message, "to": to, "attachments": files}));
        assert_ended(&server.run(json!({"steps": [write(&files[0], "甲,乙\n1,2\r\n"), step]})).await, "succeeded", "");
        let mail = smtp.mails().remove(index);
        assert_eq!(mail["envelope"], json!(["a@example.com", "b@example.com"]));
        assert_eq!(
            lines(&[mail["headers"].clone()], "from to subject bcc"),
            ["灵枢 <robot@example.com> a@example.com, 值班室 <b@example.com> 设备日报  Bcc: spy@example.com null"]
        );
        assert_eq!(text(&mail["text"]).replace("\r\n", "\n"), message);
        assert_eq!((&mail["files"], &mail["defects"]), (&json!([[name, "甲,乙\n1,2\r\n"]]), &json!(0)));
    }
    let encoded = "=?utf-8?q?a=0D=0Ab?=";
    send(&server, json!({"connection": "none", "message": format!("{encoded}\nmore")})).await;
    let mail = smtp.mails().remove(3);
    assert_eq!(mail["envelope"], json!(["usual@example.com"]));
    assert_eq!(text(&mail["headers"]["subject"]).replace('\u{200b}', ""), encoded);
    let smuggled = json!({"connection": "none", "message": "x", "to": ["a@example.com\r\nBcc: spy@example.com"]});
    assert_ended(&send(&server, smuggled).await, "failed", "is not an e-mail address");
}

#[tokio::test]
#[ignore = "needs aiosmtpd"]
async fn smtp_is_tested_without_sending_and_never_falls_back_to_plain_text() {
    let (server, smtp) = (Server::new().await, Smtp::start().await);
    let changed = |security, change| with(smtp.config(security), change);
    for (config, secret, saying) in [
        (smtp.config("starttls"), LOGIN, "connected the mail server accepted the login; nothing was sent"),
        (smtp.config("none"), "", "connected the mail server answered; no login was tried"),
        (smtp.config("tls"), "a wrong password", "bad_credentials the mail server refused the login (`not [secret]`)"),
        (changed("tls", json!({"ca": null})), LOGIN, "failed the mail server's certificate is not trusted"),
        (
            changed("starttls", json!({"host": "localhost"})),
            LOGIN,
            "failed the mail server's certificate is not trusted",
        ),
        (changed("none", json!({"security": "starttls"})), LOGIN, "failed the mail server does not offer STARTTLS"),
        (changed("none", json!({"security": "tls"})), LOGIN, "failed no mail server answered"),
        (changed("starttls", json!({"security": "none"})), LOGIN, "failed the mail server offers no login"),
    ] {
        let said = try_out(&server, "email", config, secret).await;
        assert!(said.starts_with(saying), "{said}");
    }
    // A webhook trusts a CA in the same way. This server gets as far as the handshake, and then speaks no HTTP.
    let address = format!("https://127.0.0.1:{}/", smtp.ports["tls"]);
    assert!(try_out(&server, "webhook", json!({}), &address).await.contains("not trusted"));
    assert!(try_out(&server, "webhook", json!({"ca": smtp.read("ca.pem")}), &address).await.contains("broke"));
    let member = server.new_member("member").await;
    assert!(try_out(&member, "email", smtp.config("none"), "").await.contains("outbound policy"));
    assert!(smtp.mails().is_empty());
}

#[tokio::test]
#[ignore = "needs aiosmtpd"]
async fn smtp_gives_each_recipient_one_mail_and_doubts_a_broken_connection() {
    let server = Server::new().await;
    let smtp = Smtp::start().await;
    connect(&server, "mail", "email", smtp.config("starttls"), LOGIN).await;
    let to = ["a@example.com", "nobody@example.com", "busy@example.com"];
    let task = json!({"retries": 5, "steps": [notify(json!({"connection": "mail", "message": "x", "to": to}))]});
    let run = server.submit(&server.task(task).await, json!({})).await;
    server.pass(600).await;
    assert_ended(&server.until(&run, "failed").await, "failed", "only `nobody@example.com` did not get it");
    server.resume(&run, None).await;
    assert_eq!(steps(&server.until(&run, "failed").await), ["send failed 3"]);
    assert_eq!(lines(&smtp.mails(), "envelope"), [r#"["a@example.com"]"#, r#"["busy@example.com"]"#]);

    let dropped = notify(json!({"connection": "mail", "title": "drop", "message": "x", "to": ["a@example.com"]}));
    assert_ended(&server.run(json!({"retries": 5, "steps": [dropped]})).await, "interrupted", "may or may not");
    assert_eq!(smtp.mails().len(), 3);
}
