export default function (pi) {
  pi.on("agent_settled", async (event, ctx) => {
    if (event.aborted || !ctx.hasUI) return;
    const transcript_path = ctx.sessionManager.getSessionFile();
    const message = await askArchie({ hook_event_name: "agent_settled", transcript_path, cwd: ctx.cwd });
    try {
      if (message) ctx.ui.notify(message, "info");
    } catch {} // the session was closed meanwhile
  });
}
