// Gamepads as the two analogue joysticks. Any of the face or shoulder buttons fires.

const FIRE = [0, 1, 2, 3, 4, 5];
const [BRAKE, THROTTLE, UP, DOWN, LEFT, RIGHT] = [6, 7, 12, 13, 14, 15];
const DEAD_ZONE = 0.06;

const channels = [0x8000, 0x8000, 0x8000, 0x8000];

export function plugInJoysticks(cpu) {
  channels.forEach((_, channel) => {
    cpu.adconverter.setChannelSource(channel, { getValue: () => channels[channel], dispose() {} });
  });
}

export function readJoysticks(cpu) {
  const pads = navigator.getGamepads().filter(Boolean);
  for (const stick of [0, 1]) {
    const pad = pads[stick];
    const held = (button) => pad?.buttons[button]?.value ?? 0;
    const axis = (index) => (Math.abs(pad?.axes[index]) > DEAD_ZONE ? pad.axes[index] : 0);
    const right = axis(0) + held(RIGHT) - held(LEFT);
    const down = axis(1) + held(DOWN) - held(UP) + held(BRAKE) - held(THROTTLE);
    channels.splice(2 * stick, 2, reading(right), reading(down));
    cpu.sysvia.setJoystickButton(stick, FIRE.some(held));
  }
}

/** A BBC joystick reads highest to the left and at the top. */
const reading = (position) => Math.min(0xffff, Math.max(0, Math.round((1 - position) * 0x8000)));
