import { useChat } from '@ai-sdk/react';
import {
  DefaultChatTransport,
  type DynamicToolUIPart,
  lastAssistantMessageIsCompleteWithApprovalResponses,
  type UIMessage,
} from 'ai';
import { type ReactNode, useState } from 'react';
import { createRoot } from 'react-dom/client';

const CHAT = 'support';
const transport = new DefaultChatTransport({
  api: '/api/chat',
  // The server has the transcript.
  prepareSendMessagesRequest: ({ id, messages, trigger }) => ({ body: { id, trigger, message: messages.at(-1) } }),
});

function Chat({ saved }: { saved: UIMessage[] }): ReactNode {
  const { messages, sendMessage, addToolApprovalResponse, status, error } = useChat({
    id: CHAT,
    messages: saved,
    transport,
    resume: true,
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
  });
  const [draft, setDraft] = useState('');
  const busy = status === 'submitted' || status === 'streaming';

  return (
    <>
      <div className="scroller">
        <div role="log">
          {messages.map(({ id, role, parts }) => (
            <article key={id} className={role}>
              {parts.map((part, index) => {
                const key = `${id}-${index}`;
                if (part.type === 'dynamic-tool')
                  return <Call key={key} call={part} decide={addToolApprovalResponse} />;
                return part.type === 'text' && !part.providerMetadata?.terno?.discarded && <p key={key}>{part.text}</p>;
              })}
            </article>
          ))}
          {error && <p role="alert">{error.message}</p>}
        </div>
      </div>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (busy || draft.trim() === '') return;
          void sendMessage({ text: draft });
          setDraft('');
        }}
      >
        <input
          aria-label="Message"
          placeholder="Ask about an order"
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
        />
        {busy ? (
          <button key="stop" type="button" onClick={() => fetch(`/api/chat/${CHAT}/stream`, { method: 'DELETE' })}>
            Stop
          </button>
        ) : (
          <button key="send" type="submit">
            Send
          </button>
        )}
      </form>
    </>
  );
}

function Call({
  call,
  decide,
}: {
  call: DynamicToolUIPart;
  decide(answer: { id: string; approved: boolean }): unknown;
}): ReactNode {
  const isRefund = call.toolName === 'refund';
  const what = isRefund ? `Refund order ${(call.input as { order: number }).order}` : 'Look it up';
  if (call.state === 'approval-requested') {
    const { id } = call.approval;
    return (
      <div className="approval">
        <strong>{what}?</strong>
        <button type="button" onClick={() => decide({ id, approved: true })}>
          Confirm
        </button>
        <button type="button" className="quiet" onClick={() => decide({ id, approved: false })}>
          Cancel
        </button>
      </div>
    );
  }
  const outcomes: Record<string, string> = {
    'output-available': 'done',
    'output-error': 'not done',
    'output-denied': 'not done',
  };
  return (
    <small>
      {what}: {outcomes[call.state] ?? 'working…'}
    </small>
  );
}

function SignIn(): ReactNode {
  const as = (customer: string) => (): void => {
    // biome-ignore lint/suspicious/noDocumentCookie: a stand-in for a login
    document.cookie = `customer=${customer}; SameSite=Strict`;
    location.reload();
  };
  return (
    <div className="approval">
      <strong>Sign in as</strong>
      <button type="button" onClick={as('ada')}>
        Ada
      </button>
      <button type="button" onClick={as('bob')}>
        Bob
      </button>
    </div>
  );
}

void fetch(`/api/chat/${CHAT}/messages`).then(async (response) => {
  const saved: UIMessage[] | undefined = response.ok ? await response.json() : undefined;
  createRoot(document.getElementById('root') as HTMLElement).render(
    <>
      <h1>Support</h1>
      {saved ? <Chat saved={saved} /> : <SignIn />}
    </>,
  );
});
