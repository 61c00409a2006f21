//! The Model Context Protocol on stdin and stdout: two tools, and their calls as plain values.

use std::collections::BTreeMap;
use std::sync::mpsc::{Sender, channel};
use std::thread;

use anyhow::{Result, anyhow};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    JsonObject, ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool,
    ToolAnnotations,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use schemars::JsonSchema;
use serde::Deserialize;
use tokio::sync::oneshot;

use crate::text::{printable, shorten};

const INSTRUCTIONS: &str = "When a command fails, call `lookup` with its output before you try a fix. \
    The answers come from a project's own book of known problems. Nothing is ever run.";
const LOOKUP: &str = "Finds known problems in the output of a failed command, a log or a question. \
    Gives the cause, the fix, and what is known not to work. MATCH means that the entry's own message \
    is in the input. ONLY LIKELY may be another problem. Ask the user before a step that has a danger.";
const SHOW: &str = "Gives one entry whole, with all its fixes, by the id that `lookup` has named.";
/// An error may repeat what was sent.
const ERROR_CHARACTERS: usize = 600;

pub enum Call {
    Lookup(Lookup),
    Show(Show),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Lookup {
    /// The output as it was printed, or a question. Give either this or `file`.
    pub text: Option<String>,
    /// The path of a log, inside the folder that the server was started in.
    pub file: Option<String>,
    /// The versions in use, by product, like {"openmpi": "4.1.4"}.
    pub versions: Option<BTreeMap<String, String>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Show {
    /// The entry's id, or one of its aliases.
    pub id: String,
}

struct Server {
    calls: Sender<(Call, oneshot::Sender<Result<String>>)>,
}

/// Until stdin ends. `answer` runs on this thread, which is one of those for parallel work.
pub fn serve(mut answer: impl FnMut(Call) -> Result<String>) -> Result<()> {
    let (calls, called) = channel();
    let protocol = thread::Builder::new().spawn(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
        let outcome = runtime.block_on(async {
            match (Server { calls }).serve(rmcp::transport::stdio()).await {
                Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
                started => Ok(started?.waiting().await.map(drop)?),
            }
        });
        // It would wait for a read of stdin to end.
        runtime.shutdown_background();
        outcome
    })?;
    for (call, reply) in called {
        // The client may have cancelled the call.
        let _ = reply.send(answer(call));
    }
    protocol.join().map_err(|_| anyhow!("the server stopped"))?
}

fn tool<Input: JsonSchema + 'static>(name: &'static str, description: &'static str) -> Tool {
    let harmless = ToolAnnotations::new().read_only(true).destructive(false).open_world(false);
    Tool::new(name, description, JsonObject::new()).with_input_schema::<Input>().annotate(harmless)
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("fixbook", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let tools = vec![tool::<Lookup>("lookup", LOOKUP), tool::<Show>("show", SHOW)];
        Ok(ListToolsResult::with_all_items(tools))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let arguments = request.arguments.unwrap_or_default().into();
        let call = match &*request.name {
            "lookup" => serde_json::from_value(arguments).map(Call::Lookup),
            "show" => serde_json::from_value(arguments).map(Call::Show),
            _ => return Err(ErrorData::invalid_params("the tools are `lookup` and `show`", None)),
        };
        // A model sees the error of a tool, and can mend its call. One of the protocol it does not see.
        let result = match self.answer(call).await {
            Ok(text) => CallToolResult::success(vec![ContentBlock::text(printable(&text))]),
            Err(error) => {
                let text = shorten(&printable(&format!("{error:#}")), ERROR_CHARACTERS);
                CallToolResult::error(vec![ContentBlock::text(text)])
            }
        };
        Ok(result.into())
    }
}

impl Server {
    async fn answer(&self, call: serde_json::Result<Call>) -> Result<String> {
        let call = call.map_err(|error| anyhow!("the arguments do not fit the tool: {error}"))?;
        let (reply, replied) = oneshot::channel();
        self.calls.send((call, reply))?;
        replied.await?
    }
}
