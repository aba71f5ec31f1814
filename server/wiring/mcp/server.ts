import { toNodeHandler } from '@modelcontextprotocol/node';
import { type CallToolResult, createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import type { Request, Response } from 'express';
import { packageVersion } from '../../core/package.ts';
import { asRefusal } from '../../http/failures.ts';
import type { Agent } from './agent.ts';
import { DATA_NOTICE } from './replies.ts';
import type { Tool } from './tool.ts';
import { TOOLS } from './tools/index.ts';

const INSTRUCTIONS = `Waggle is a code review tool, in which you take part under your own name.
Read a review with get_review, get_diff and list_threads. Answer with add_comment, suggest_change and finish_review.
To change files beside people, call open_edit, edit_file and save_edit.
Do not poll: call wait_for_event, and pass the cursor of each reply to the next call.
${DATA_NOTICE}`;

async function run(agent: Agent, tool: Tool, input: unknown): Promise<CallToolResult> {
  const { app } = agent.ctx;
  const work = (): Promise<object> => tool.run(agent, input as never);
  try {
    const reply = await (tool.turn
      ? app.turns[tool.turn].run({ user: agent.id }, work, agent.signal)
      : work());
    const json = JSON.stringify(reply);
    const text = json.includes('{"untrusted":')
      ? JSON.stringify({ notice: DATA_NOTICE, ...reply })
      : json;
    return { content: [{ type: 'text', text }] };
  } catch (error) {
    if (agent.signal.aborted && error === agent.signal.reason)
      return { content: [], isError: true };
    const { status, message } = asRefusal(error, app.log);
    return {
      content: [{ type: 'text', text: JSON.stringify({ status, error: message }) }],
      isError: true,
    };
  }
}

function serverFor(agent: Agent): McpServer {
  const server = new McpServer(
    { name: 'waggle', title: 'Waggle', version: packageVersion },
    { instructions: INSTRUCTIONS, capabilities: { tools: { listChanged: false } } },
  );
  for (const [name, tool] of Object.entries(TOOLS)) {
    const { description, input: inputSchema, writes = false } = tool;
    const annotations = { readOnlyHint: !writes, openWorldHint: false };
    server.registerTool(name, { description, inputSchema, annotations }, (input: unknown) =>
      run(agent, tool, input),
    );
  }
  return server;
}

export function answer(
  agent: Agent,
  request: Request,
  response: Response,
  body: unknown,
): Promise<void> {
  const onerror = (error: Error): void =>
    agent.ctx.app.log.info({ err: error }, 'An MCP request was refused');
  // The SDK would accept a subscription to any address, unchecked. Agents wait with a tool instead.
  const handler = createMcpHandler(() => serverFor(agent), { maxSubscriptions: 0, onerror });
  return toNodeHandler(handler, { onerror })(request, response, body);
}
