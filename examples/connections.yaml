# The connections that fault-brief.yaml uses. Put in your own addresses and secrets.
- name: ops
  kind: sql
  config: { url: "postgres://reader@127.0.0.1:5432/ops" }
  secret: the database password
- name: desk
  kind: http
  config: { base_url: "http://127.0.0.1:9000", auth: bearer }
  secret: the-desk-token
