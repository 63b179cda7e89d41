use axum::body::HttpBody;
use axum::extract::multipart::MultipartError;
use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Request};
use axum::http::{StatusCode, header};
use lingshu_app::{
    Collection, CollectionChange, Document, DocumentChange, Error, FoundPassages, Incoming, Kind, KnowledgeQuery, List,
    MOST_DOCUMENT_BYTES, NewCollection, NewDocument, Paging, Passage, WhichDocuments, document_too_large,
};
use lingshu_core::Id;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Answer, Routes, WithStatus, created, done, ok};
use crate::Shared;
use crate::extract::{Body, Caller, Path, Query};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_collections, create_collection))
        .routes(routes!(search_knowledge))
        .routes(routes!(read_collection, change_collection, delete_collection))
        .routes(routes!(search_collection))
        .routes(routes!(rebuild_collection))
        .routes(routes!(list_documents, add_document))
        .routes(routes!(read_document, rename_document, delete_document))
        .routes(routes!(retry_document))
        .routes(routes!(list_passages))
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it is only described")]
struct DocumentUpload {
    /// Text, Markdown, HTML, PDF, DOCX, CSV, XLSX or XLS.
    #[schema(value_type = String, format = Binary)]
    file: Vec<u8>,
    /// The file's own, unless named.
    name: Option<String>,
    /// As with text.
    replace: Option<bool>,
}

/// List knowledge collections
#[utoipa::path(
    get, path = "/knowledge", tag = "knowledge",
    params(Paging),
    responses((status = 200, body = List<Collection>))
)]
async fn list_collections(
    app: Shared,
    Caller(actor): Caller,
    Query(paging): Query<Paging>,
) -> Answer<List<Collection>> {
    ok(app.collections(&actor, paging).await)
}

/// Make a collection
#[utoipa::path(
    post, path = "/knowledge", tag = "knowledge",
    request_body = NewCollection,
    responses((status = 201, body = Collection))
)]
async fn create_collection(
    app: Shared,
    Caller(actor): Caller,
    Body(new): Body<NewCollection>,
) -> WithStatus<Collection> {
    created(app.create_collection(&actor, new).await)
}

/// Search all collections
#[utoipa::path(
    post, path = "/knowledge/search", tag = "knowledge",
    request_body = KnowledgeQuery,
    responses((status = 200, body = FoundPassages))
)]
async fn search_knowledge(
    app: Shared,
    Caller(actor): Caller,
    Body(query): Body<KnowledgeQuery>,
) -> Answer<FoundPassages> {
    ok(app.search_knowledge(&actor, None, query).await)
}

/// Read a collection, with how far its indexing has come
#[utoipa::path(
    get, path = "/knowledge/{id}", tag = "knowledge",
    params(("id" = String, Path)),
    responses((status = 200, body = Collection))
)]
async fn read_collection(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<Collection> {
    ok(app.collection(&actor, id).await)
}

/// Rename or describe a collection
#[utoipa::path(
    patch, path = "/knowledge/{id}", tag = "knowledge",
    params(("id" = String, Path)), request_body = CollectionChange,
    responses((status = 200, body = Collection))
)]
async fn change_collection(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(change): Body<CollectionChange>,
) -> Answer<Collection> {
    ok(app.change_collection(&actor, id, change).await)
}

/// Delete a collection with its documents
#[utoipa::path(
    delete, path = "/knowledge/{id}", tag = "knowledge",
    params(("id" = String, Path)),
    responses((status = 204))
)]
async fn delete_collection(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Reply<StatusCode> {
    done(app.delete_collection(&actor, id).await)
}

/// Search a collection
#[utoipa::path(
    post, path = "/knowledge/{id}/search", tag = "knowledge",
    params(("id" = String, Path)), request_body = KnowledgeQuery,
    responses((status = 200, body = FoundPassages))
)]
async fn search_collection(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(query): Body<KnowledgeQuery>,
) -> Answer<FoundPassages> {
    ok(app.search_knowledge(&actor, Some(id), query).await)
}

/// Cut and index a collection's documents again, by today's settings
#[utoipa::path(
    post, path = "/knowledge/{id}/rebuild", tag = "knowledge",
    params(("id" = String, Path)),
    responses((status = 200, body = Collection))
)]
async fn rebuild_collection(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<Collection> {
    ok(app.rebuild_collection(&actor, id).await)
}

/// List a collection's documents, the latest first
#[utoipa::path(
    get, path = "/knowledge/{id}/documents", tag = "knowledge",
    params(("id" = String, Path), WhichDocuments, Paging),
    responses((status = 200, body = List<Document>))
)]
async fn list_documents(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(which): Query<WhichDocuments>,
    Query(paging): Query<Paging>,
) -> Answer<List<Document>> {
    ok(app.documents(&actor, id, which, paging).await)
}

/// Add a document, as text or as a file of at most 64 MiB. It can be searched once its status is `ready`
#[utoipa::path(
    post, path = "/knowledge/{id}/documents", tag = "knowledge", params(("id" = String, Path)),
    request_body(content((NewDocument = "application/json"), (DocumentUpload = "multipart/form-data"))),
    responses((status = 201, body = Document))
)]
async fn add_document(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    request: Request,
) -> WithStatus<Document> {
    app.require_collection(&actor, id)?;
    let kind = request.headers().get(header::CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
    let incoming = match kind.is_some_and(|kind| kind.to_ascii_lowercase().starts_with("multipart/")) {
        true => uploaded(request).await?,
        false => Body::<NewDocument>::from_request(request, &()).await?.0.into(),
    };
    created(app.add_document(&actor, id, incoming).await)
}

async fn uploaded(mut request: Request) -> Result<Incoming, Error> {
    const MOST_BYTES: usize = MOST_DOCUMENT_BYTES + (64 << 10);
    if request.body().size_hint().lower() > MOST_BYTES as u64 {
        return Err(document_too_large());
    }
    DefaultBodyLimit::max(MOST_BYTES).apply(&mut request);
    let malformed = |why: String| Error::new(Kind::Malformed, "bad_body", why);
    let broken = |error: MultipartError| match error.status() {
        StatusCode::PAYLOAD_TOO_LARGE => document_too_large(),
        _ => malformed(error.body_text()),
    };
    let unfit = || {
        let remedy = "Send one `file`, and perhaps a `name` and `replace=true`.";
        Error::bad_field("file", "bad_value", "that form is not one document", remedy)
    };
    let mut form = Multipart::from_request(request, &()).await.map_err(|error| malformed(error.body_text()))?;
    let (mut file, mut name, mut replace) = (None, None, false);
    while let Some(field) = form.next_field().await.map_err(broken)? {
        let (key, file_name) = (field.name().unwrap_or_default().to_owned(), field.file_name().map(str::to_owned));
        match (key.as_str(), file_name) {
            ("name", None) => name = Some(field.text().await.map_err(broken)?).filter(|name| !name.is_empty()),
            ("replace", None) => replace = field.text().await.map_err(broken)?.parse().map_err(|_| unfit())?,
            (key, file_name) if file.is_none() && (key == "file" || file_name.is_some()) => {
                file = Some((file_name, field.bytes().await.map_err(broken)?))
            }
            _ => return Err(unfit()),
        }
    }
    let (file_name, bytes) = file.ok_or_else(unfit)?;
    Ok(Incoming::file(file_name.or(name.clone()).unwrap_or_default(), bytes.into()).called(name, replace))
}

/// Read how a document stands
#[utoipa::path(
    get, path = "/knowledge/{id}/documents/{document}", tag = "knowledge",
    params(("id" = String, Path), ("document" = String, Path)),
    responses((status = 200, body = Document))
)]
async fn read_document(app: Shared, Caller(actor): Caller, Path((id, document)): Path<(Id, Id)>) -> Answer<Document> {
    ok(app.knowledge_document(&actor, id, document).await)
}

/// Rename a document
#[utoipa::path(
    patch, path = "/knowledge/{id}/documents/{document}", tag = "knowledge",
    params(("id" = String, Path), ("document" = String, Path)), request_body = DocumentChange,
    responses((status = 200, body = Document))
)]
async fn rename_document(
    app: Shared,
    Caller(actor): Caller,
    Path((id, document)): Path<(Id, Id)>,
    Body(change): Body<DocumentChange>,
) -> Answer<Document> {
    ok(app.rename_document(&actor, id, document, change).await)
}

/// Delete a document
#[utoipa::path(
    delete, path = "/knowledge/{id}/documents/{document}", tag = "knowledge",
    params(("id" = String, Path), ("document" = String, Path)),
    responses((status = 204))
)]
async fn delete_document(
    app: Shared,
    Caller(actor): Caller,
    Path((id, document)): Path<(Id, Id)>,
) -> Reply<StatusCode> {
    done(app.delete_document(&actor, id, document).await)
}

/// Try a failed document again
#[utoipa::path(
    post, path = "/knowledge/{id}/documents/{document}/retry", tag = "knowledge",
    params(("id" = String, Path), ("document" = String, Path)),
    responses((status = 200, body = Document))
)]
async fn retry_document(app: Shared, Caller(actor): Caller, Path((id, document)): Path<(Id, Id)>) -> Answer<Document> {
    ok(app.retry_document(&actor, id, document).await)
}

/// List the passages that a document was cut into
#[utoipa::path(
    get, path = "/knowledge/{id}/documents/{document}/passages", tag = "knowledge",
    params(("id" = String, Path), ("document" = String, Path), Paging),
    responses((status = 200, body = List<Passage>))
)]
async fn list_passages(
    app: Shared,
    Caller(actor): Caller,
    Path((id, document)): Path<(Id, Id)>,
    Query(paging): Query<Paging>,
) -> Answer<List<Passage>> {
    ok(app.document_passages(&actor, id, document, paging).await)
}
