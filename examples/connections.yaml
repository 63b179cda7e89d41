# The connections that the examples use. Put in your own addresses and secrets.
- name: ops
  kind: sql
  config: { url: "postgres://reader@127.0.0.1:5432/ops" }
  secret: the database password
- name: desk
  kind: http
  config: { base_url: "http://127.0.0.1:9000", auth: bearer }
  secret: the-desk-token
- name: monitor
  kind: http
  config: { base_url: "https://monitor.example.com/api", auth: bearer }
  secret: the-monitor-token
- name: history
  kind: sql
  config: { url: "sqlite:history.db" }
- name: mail
  kind: email
  config: { host: smtp.example.com, from: lingshu@example.com, to: [duty@example.com] }
  secret: the-mail-password
- name: backup
  kind: s3
  config: { endpoint: "https://s3.example.com", bucket: backup, access_key: lingshu }
  secret: the-secret-key
- name: app-server
  kind: ssh
  config: { host: app.example.com, username: ops }
  secret: the-login-password
