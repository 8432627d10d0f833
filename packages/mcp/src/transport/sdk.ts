// All that we use of the MCP SDK. Only modules that are loaded by `import()` may import values from here.
export {
  auth,
  Client,
  createPrivateKeyJwtAuth,
  discoverAuthorizationServerMetadata,
  extractWWWAuthenticateParams,
  type FetchLike,
  type JSONRPCMessage,
  type OAuthClientInformationMixed,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  OAuthError,
  type OAuthTokens,
  ProtocolError,
  ProtocolErrorCode,
  parseJSONRPCMessage,
  refreshAuthorization,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  type Tool as ToolListing,
  type Transport,
} from '@modelcontextprotocol/client';
export { TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks';
export { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';

/** Without one, the SDK writes to the console. */
export const SILENT_LOGGER = {};
