//! Connections of kind `s3`.

use lingshu_core::{Field, Problem};
use lingshu_gate::{Call, Connection, Failure, Label};
use lingshu_storage::{Bucket, S3, Volume};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::connection::{About, Config, check_token, web_address};
use crate::form::label;
use crate::http::{authority_field, check_authorities};
use crate::{Finding, Verdict};

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct S3Config {
    /// Without the bucket's name.
    #[schemars(transform = label("Address", "服务地址").help("不含存储桶名称。").example("https://s3.example.com:9000"))]
    endpoint: String,
    #[schemars(length(min = 1), transform = label("Bucket", "存储桶"))]
    bucket: String,
    /// Steps cannot leave it. The whole bucket, if left empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = label("Folder", "文件夹").help("步骤只能使用其中的文件。不填则为整个存储桶。").example("reports"))]
    prefix: Option<String>,
    #[schemars(length(min = 1), transform = label("Access key", "访问密钥 ID（Access Key）"))]
    access_key: String,
    /// It is us-east-1 if left out, which most private stores accept.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = label("Region", "区域").help("不填则为 us-east-1，多数自建存储都可以使用。").advanced())]
    region: Option<String>,
    /// As in bucket.example.com. Alibaba Cloud OSS and Tencent Cloud COS need this.
    #[serde(default)]
    #[schemars(transform = label("Put the bucket in the host name", "存储桶写在域名中")
        .help("形如 bucket.example.com。阿里云 OSS 和腾讯云 COS 需要开启。").advanced())]
    virtual_host: bool,
    /// For a server whose certificate your organisation issued itself: the issuer's certificate, as PEM text.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = authority_field())]
    ca: Option<String>,
}

impl Config for S3Config {
    const KIND: &str = "s3";
    const ABOUT: About = About {
        title: Label { en: "Object store (S3)", zh: "对象存储（S3）" },
        description: Label {
            en: "A bucket on MinIO, Amazon S3 or a compatible service.",
            zh: "MinIO、Amazon S3 或兼容服务中的存储桶。",
        },
        secret: Label { en: "Secret key", zh: "访问密钥（Secret Key）" },
        secret_help: Label { en: "It belongs to the access key above.", zh: "与上面的访问密钥 ID 配对。" },
    };

    fn check(&mut self, secret: &mut Option<String>) -> Result<(), Problem> {
        let url = web_address(&self.endpoint, "config.endpoint", "https://s3.example.com:9000")?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err(Field::new("config.endpoint").problem(
                "conflict",
                "the address holds a login",
                "Take the login out.",
            ));
        }
        for text in [&mut self.endpoint, &mut self.bucket, &mut self.access_key] {
            *text = text.trim().to_owned();
        }
        self.ca.as_deref().map_or(Ok(()), check_authorities)?;
        check_token(secret)
    }

    async fn test(connection: &Connection, call: &Call) -> Result<Finding, Failure> {
        match S3Config::of(connection)?.open(connection, call)?.stat("").await {
            Ok(_) => Ok(Verdict::Connected.because("the bucket can be read")),
            Err(failure) if failure.message.contains("403 Forbidden") => {
                Ok(Verdict::BadCredentials.because(failure.message))
            }
            Err(failure) => Err(failure),
        }
    }
}

impl S3Config {
    pub(super) fn open(&self, connection: &Connection, call: &Call) -> Result<S3, Failure> {
        let missing = || Failure::permanent(format!("connection `{}` has no password or key", connection.name));
        let bucket = Bucket {
            endpoint: self.endpoint.parse().map_err(Failure::permanent)?,
            name: &self.bucket,
            region: self.region.as_deref().filter(|region| !region.is_empty()).unwrap_or("us-east-1"),
            is_in_host: self.virtual_host,
            prefix: self.prefix.as_deref().unwrap_or_default(),
            access_key: &self.access_key,
            secret_key: connection.secret.as_deref().ok_or_else(missing)?,
        };
        let outbound = self.ca.as_deref().map(|pem| call.outbound().trusting(pem)).transpose()?;
        S3::new(bucket, outbound.unwrap_or_else(|| call.outbound().clone()))
    }
}
