client:
  # Terno doesn't declare elicitation, so a server may not ask it to show a form.
  - elicitation-sep1034-client-defaults
  # An optional extension that trades a company's single sign-on token for the server's. Terno holds no such token.
  - auth/cross-app-access-complete-flow
