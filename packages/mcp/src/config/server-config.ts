/** One entry of `mcpServers`. It has a `command`, a `runner` or a `url`. Any text in it may hold `${VAR}`. */
export interface McpServerConfig {
  command?: string;
  args?: readonly string[];
  /** All that the server gets of the environment, beside HOME, LOGNAME, PATH, SHELL, TERM and USER. */
  env?: Readonly<Record<string, string>>;
  /** A file of further variables; `env` wins. */
  envFile?: string;
  cwd?: string;
  runner?: McpRunnerConfig;
  url?: string;
  /** Default for a URL: `sse` if it ends in `/sse`, else `http`; the other is tried if the server refuses that. */
  transport?: 'stdio' | 'http' | 'sse';
  /** Claude Code's name for `transport`. */
  type?: 'stdio' | 'http' | 'sse';
  headers?: Readonly<Record<string, string>>;
  /** Needed only where the authorization server doesn't register clients by itself. */
  oauth?: McpOAuthConfig;
  disabled?: boolean;
  /** The server's own names for the only tools to offer. */
  includeTools?: readonly string[];
  excludeTools?: readonly string[];
  /** Keeps to the revisions before 2026-07-28, even if the server offers that one. */
  legacy?: boolean;
  startupTimeoutMs?: number;
  callTimeoutMs?: number;
}

/** Names what to run, and leaves the command line to Terno. */
export interface McpRunnerConfig {
  /** Default: `auto`. */
  type?: 'auto' | 'uvx' | 'npx' | 'docker' | 'command';
  package?: string;
  package_type?: 'python' | 'npm';
  image?: string;
  command?: string;
  args?: readonly string[];
  env?: Readonly<Record<string, string>>;
  docker?: {
    mounts?: readonly { source: string; target: string; readonly?: boolean }[];
    network?: string;
    /** Further options for `docker run`. */
    args?: readonly string[];
  };
}

export interface McpOAuthConfig {
  clientId?: string;
  clientSecret?: string;
  /** The HTTPS address of a client ID metadata document. */
  clientMetadataUrl?: string;
  /** The only authorization server that may be shown these credentials. */
  issuer?: string;
  scopes?: readonly string[];
  /** Makes the redirect URI `http://localhost:PORT/callback`. Default: any free port. */
  callbackPort?: number;
  /** `client_credentials` signs in as the program itself, with no browser and no stored token. */
  grant?: 'authorization_code' | 'client_credentials';
  /** A PKCS #8 key in PEM, in place of `clientSecret`. */
  privateKey?: string;
  /** For `privateKey`. Default: `RS256`. */
  algorithm?: string;
}
