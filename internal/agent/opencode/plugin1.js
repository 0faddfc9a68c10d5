const server = async ({ client, directory }) => ({
  event: async ({ event }) => {
    if (event.type !== "session.idle") return;
    const message = await askArchie({ hook_event_name: "session.idle", session_id: event.properties.sessionID, cwd: directory });
    try {
      if (message) await client.tui.showToast({ body: { message, variant: "info", duration: 20000 } });
    } catch {} // the screen was closed meanwhile
  },
});

// Early releases of version 1 do not start unless this is a function. Version 2 loads
// this file too, and wants an object with a setup; its toast is in archie/tui.js.
const isVersion1 = process.env.OPENCODE && !process.env.OPENCODE_SESSION_ID;
export default isVersion1 ? server : { id: "archie.v1", server, setup() {} };
