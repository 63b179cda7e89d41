use super::Routes;

/// `GET` and `PUT` for each section, whose type is one of `lingshu_app`'s.
macro_rules! sections {
    ($($module:ident $path:literal $section:ident: $read:ident $replace:ident;)*) => {
        pub fn routes() -> Routes {
            Routes::default()$(.merge($module::routes()))*
        }

        $(mod $module {
            use std::sync::Arc;

            use lingshu_app::$section;
            use serde_json::Value;

            use crate::Shared;
            use crate::extract::{Body, Caller};
            use crate::routes::{Answer, Routes, ok};

            pub fn routes() -> Routes {
                Routes::default().routes(utoipa_axum::routes!($read, $replace))
            }

            /// Read these settings of the space
            #[utoipa::path(get, path = $path, tag = "harness", responses((status = 200, body = $section)))]
            async fn $read(app: Shared, Caller(actor): Caller) -> Answer<Arc<$section>> {
                ok(app.section(&actor).await)
            }

            /// Replace them; what is left out takes its default
            #[utoipa::path(
                put, path = $path, tag = "harness", request_body = $section, responses((status = 200, body = $section))
            )]
            async fn $replace(app: Shared, Caller(actor): Caller, Body(json): Body<Value>) -> Answer<Arc<$section>> {
                ok(app.save_section(&actor, json).await)
            }
        })*
    };
}

sections! {
    context "/harness/context" ContextSettings: read_context_settings replace_context_settings;
    search "/harness/search" SearchSettings: read_search_settings replace_search_settings;
    assistant "/harness/assistant" AssistantSettings: read_assistant_settings replace_assistant_settings;
    guard "/harness/guard" Guard: read_guard replace_guard;
    checker "/harness/checker" CheckerSettings: read_checker_settings replace_checker_settings;
    experience "/harness/experience" ExperienceSettings: read_experience_settings replace_experience_settings;
    memory "/harness/memory" MemorySettings: read_memory_settings replace_memory_settings;
    progress "/harness/progress" ProgressSettings: read_progress_settings replace_progress_settings;
}
