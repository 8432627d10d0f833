import type { PageApi } from '../page/api.js';
import type { Arrival, Delivery, Survey } from '../page/messages.js';
import { SCRIPT_URL } from '../page-script.js';
import { Stop } from '../workflow/report.js';
import type { Condition } from '../workflow/steps.js';
import { type Channel, unlessGone } from './channel.js';

export const WORLD_NAME = 'terx';
const OBJECT_GROUP = 'terx';
const CALL = `function (method, ...rest) { return this[0][method](...rest); }\n//# sourceURL=${SCRIPT_URL}\n`;

interface SerializedNode {
  value?: { backendNodeId: number; shadowRoot?: SerializedNode | null };
}

/** Our script in one document. */
export class World {
  /** Whether the script has closed itself, and has not been called since. */
  #finished = false;

  private constructor(
    readonly channel: Channel,
    readonly frameId: string,
    private readonly contextId: number,
    private readonly objectId: string,
    readonly arrival: Arrival | undefined,
  ) {}

  /** `script` is a function of `expected`. It returns a list: the object to call, and maybe its `Arrival` as JSON. */
  static async create(channel: Channel, frameId: string, script: string, expected?: Condition): Promise<World> {
    const { executionContextId: contextId } = await channel.send('Page.createIsolatedWorld', {
      frameId,
      worldName: WORLD_NAME,
    });
    // Unlike an evaluated expression, a declared function is compiled once for all the documents of a process.
    const { result, exceptionDetails } = await channel.send('Runtime.callFunctionOn', {
      functionDeclaration: script,
      executionContextId: contextId,
      arguments: [{ value: expected }],
      // The one form of answer that has both a handle and content.
      serializationOptions: { serialization: 'deep', maxDepth: 1 },
      objectGroup: OBJECT_GROUP,
    });
    if (exceptionDetails || !result.objectId)
      throw new Stop('browser_error', `Terx can't run in this page: ${result.description}`);
    const arrival: string | undefined = result.deepSerializedValue?.value[1]?.value;
    return new World(channel, frameId, contextId, result.objectId, arrival && JSON.parse(arrival));
  }

  async call<Method extends keyof PageApi>(
    method: Method,
    ...values: Parameters<PageApi[Method]>
  ): Promise<Awaited<ReturnType<PageApi[Method]>>> {
    return (
      await this.#invoke(
        method,
        values.map((value) => ({ value })),
        { returnByValue: true },
      )
    ).value;
  }

  async releaseLast(ref: number, proof: Condition): Promise<{ delivery: Delivery; proven: boolean }> {
    const result = await this.call('releaseLast', ref, proof);
    this.#finished = result.proven;
    return result;
  }

  /** Looks the document over, closed shadow roots included. */
  async survey(thorough: boolean): Promise<Survey> {
    let survey = await this.call('survey', thorough);
    while (survey.suspects && (await this.#adoptClosedRoots())) survey = await this.call('survey', thorough);
    return survey;
  }

  /** Asks Chrome which elements have this role and name. That is slow, and so is kept for when our own search finds none. */
  async adoptNativeMatches(role: string, accessibleName: string): Promise<void> {
    const { result } = await this.channel.send('Runtime.evaluate', {
      expression: `document\n//# sourceURL=${SCRIPT_URL}`,
      contextId: this.contextId,
      objectGroup: OBJECT_GROUP,
    });
    const { nodes } = await this.channel.send('Accessibility.queryAXTree', {
      objectId: result.objectId,
      role,
      accessibleName,
    });
    await this.#handOver(
      'adoptMatches',
      nodes.flatMap((node) => (node.ignored ? [] : (node.backendDOMNodeId ?? []))),
    );
  }

  async objectIdOf(ref: number): Promise<string> {
    return (await this.#invoke('element', [{ value: ref }], {})).objectId as string;
  }

  async refOf(backendNodeId: number): Promise<number> {
    return (await this.#handOver('refOf', [backendNodeId])).value as number;
  }

  /** A session that ends lets go of its objects by itself. */
  async close(sessionStays: boolean): Promise<void> {
    await Promise.all([
      !this.#finished && this.call('close').catch(() => {}),
      sessionStays && this.channel.tell('Runtime.releaseObjectGroup', { objectGroup: OBJECT_GROUP }),
    ]);
  }

  async #adoptClosedRoots(): Promise<boolean> {
    const additionalParameters = { includeShadowTree: 'all', maxNodeDepth: 0 };
    const hosts = await this.#invoke('suspects', [], {
      serializationOptions: { serialization: 'deep', additionalParameters },
    });
    const roots = ((hosts.deepSerializedValue?.value ?? []) as SerializedNode[]).flatMap(
      (host) => host.value?.shadowRoot?.value?.backendNodeId ?? [],
    );
    if (roots.length > 0) await this.#handOver('adoptRoots', roots);
    return roots.length > 0;
  }

  async #handOver(
    method: 'adoptRoots' | 'adoptMatches' | 'refOf',
    backendNodeIds: number[],
  ): Promise<{ value?: number }> {
    const place = { executionContextId: this.contextId, objectGroup: OBJECT_GROUP };
    const nodes = await Promise.all(
      backendNodeIds.map((backendNodeId) =>
        unlessGone(this.channel.send('DOM.resolveNode', { backendNodeId, ...place }), undefined),
      ),
    );
    return this.#invoke(
      method,
      nodes.flatMap((node) => (node ? [{ objectId: node.object.objectId }] : [])),
      {},
    );
  }

  async #invoke(method: keyof PageApi, values: object[], form: object) {
    this.#finished = false;
    const { result, exceptionDetails } = await this.channel.send('Runtime.callFunctionOn', {
      functionDeclaration: CALL,
      objectId: this.objectId,
      arguments: [{ value: method }, ...values],
      awaitPromise: true,
      ...form,
    });
    if (!exceptionDetails) return result;
    const problem = (exceptionDetails.exception?.description ?? exceptionDetails.text).split('\n')[0] as string;
    if (problem.includes('valid selector'))
      throw new Stop('invalid_selector', 'selectorExists is not a valid CSS selector.');
    throw new Stop('browser_error', `Terx failed in the page: ${problem}`);
  }
}
