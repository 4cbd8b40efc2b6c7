import { createSocket } from "node:dgram";
import { once } from "node:events";

export const PLAN = `(define (definerule ProtectLead direc ((true) (do our {1} (hold)))))
(rule (on ProtectLead))
`;

/** Just enough of a server for `coachlang send`, on loopback, with eleven players of Red. */
export async function mockServer() {
  const socket = createSocket("udp4");
  const said = [];
  let coach;
  const tell = (text) => socket.send(`${text}\0`, coach.port, coach.address);
  socket.on("message", (bytes, from) => {
    const text = String(bytes).replace(/\0$/, "");
    coach = from;
    // The coach repeats what is not answered in time.
    if (text !== "(eye on)" && text !== said.at(-1)) {
      said.push(text);
    }
    if (text.startsWith("(init Red ")) {
      tell("(init l ok)");
      for (let number = 1; number <= 11; number++) {
        tell(`(clang (ver (p "Red" ${number}) 7 8))`);
      }
    } else if (text.startsWith("(say ")) {
      tell("(ok say)");
    }
  });
  const cycles = setInterval(() => coach && tell("(see_global 0)"), 50);
  socket.bind(0, "127.0.0.1");
  await once(socket, "listening");
  return {
    port: socket.address().port,
    said,
    close() {
      clearInterval(cycles);
      socket.close();
    },
  };
}
