import { useEventListener, useIntervalFn, useStorage } from '@vueuse/core'
import { computed, ref, watch } from 'vue'
import { useInbox } from './inbox'

export const wantsSound = useStorage('lingshu.sound', true)

function chime(audio: AudioContext) {
  for (const [index, frequency] of [880, 660, 880].entries()) {
    const start = audio.currentTime + index * 0.25
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })]
    volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, start + 0.5)
    tone.connect(volume).connect(audio.destination)
    tone.start(start)
    tone.stop(start + 0.5)
  }
}

/** Rings until every alert that asks for sound is acknowledged. Tells whether the browser is holding the sound back. */
export function useBell() {
  const inbox = useInbox()
  const isRinging = computed(() => wantsSound.value && !!inbox.data?.isRinging)
  const isHeldBack = ref(false)
  let audio: AudioContext | undefined

  function ring() {
    if (!isRinging.value) return
    audio ??= new AudioContext()
    // A page may play nothing until someone has clicked in it, and this then stays pending.
    const timer = setTimeout(() => (isHeldBack.value = true), 1000)
    void audio.resume().then(() => (clearTimeout(timer), (isHeldBack.value = false)))
    if (!isHeldBack.value) chime(audio)
  }
  watch(isRinging, ring)
  useIntervalFn(ring, 15_000)
  useEventListener('click', () => isHeldBack.value && ring())
  return computed(() => isRinging.value && isHeldBack.value)
}
