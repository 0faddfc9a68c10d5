export default {
  id: "archie",
  setup: (ctx) =>
    ctx.data.on("session.execution.succeeded", async ({ data: { sessionID } }) => {
      const message = await askArchie({ hook_event_name: "session.idle", session_id: sessionID });
      if (message) ctx.ui.toast.show({ message, variant: "info", duration: 20000, sessionID });
    }),
};
