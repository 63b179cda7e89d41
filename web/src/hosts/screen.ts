// xterm.js, which is fetched only when a terminal is opened.

import { FitAddon } from '@xterm/addon-fit'
import { Terminal } from '@xterm/xterm'
import '@xterm/xterm/css/xterm.css'

export interface Screen {
  terminal: Terminal
  fit(): void
}

export function createScreen(element: HTMLElement): Screen {
  const { fontFamily, color } = getComputedStyle(element)
  const theme = { foreground: color, background: '#12151c' }
  const terminal = new Terminal({ fontFamily, fontSize: 13, cursorBlink: true, scrollback: 5000, theme })
  const fitter = new FitAddon()
  terminal.loadAddon(fitter)
  // As people expect: Ctrl+V pastes, and Ctrl+C copies while there is a selection.
  terminal.attachCustomKeyEventHandler(
    ({ ctrlKey, key }) => !(ctrlKey && (key === 'v' || (key === 'c' && terminal.hasSelection()))),
  )
  terminal.open(element)
  fitter.fit()
  return { terminal, fit: () => element.clientWidth > 0 && fitter.fit() }
}
