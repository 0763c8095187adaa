// The build puts this in place of the SDK's shims for Node. Those load Ajv, a tenth of the server's start, to validate
// elicited input, which we never ask for. The SDK's other validator is small.
export { default as process } from "node:process";
export { CfWorkerJsonSchemaValidator as DefaultJsonSchemaValidator } from "@modelcontextprotocol/server/validators/cf-worker";
