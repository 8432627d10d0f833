export { type LLMContractCase, type LLMContractTarget, llmContract } from './llm-contract/suite.js';
