import { createApp } from 'vue'
import { router } from './router'
import AppRoot from './shell/AppRoot.vue'
import './style.css'

// Enter and Escape belong to the input method while it is composing. Safari reports that only by the key code.
window.addEventListener(
  'keydown',
  (event) => {
    if (!event.isComposing && event.keyCode !== 229) return
    event.stopImmediatePropagation()
    if (event.key === 'Enter') event.preventDefault()
  },
  { capture: true },
)

createApp(AppRoot).use(router).mount('#app')
