<!-- Lets a person correct an agent's turn, in their own words. -->
<script setup lang="ts">
import { Lightbulb } from '@lucide/vue'
import { ref } from 'vue'
import { api } from '@/api'
import { useFeedback } from '@/common/feedback'
import FormDialog from '@/common/FormDialog.vue'
import IconButton from '@/common/IconButton.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'

const props = defineProps<{ run: string }>()

const t = texts({
  remember: ['Remember this', '记入经验'],
  words: ['What should it do next time?', '下次它应该怎么做？'],
  example: ['Such as: give lengths in millimetres', '例如：长度一律用毫米'],
  help: [
    'The agent is reminded when you ask something similar. On the Experience page you can make it a note that always holds.',
    '你再问类似的问题时，智能体会想起这句话。在“经验”页面还可以把它设为一直有效的注意事项。',
  ],
  kept: ['Remembered', '已记入经验'],
})

const { success } = useFeedback()
const [isOpen, text] = [ref(false), ref('')]

async function send() {
  await api.post('/runs/{id}/corrections', { params: { path: { id: props.run } }, body: { text: text.value } })
  text.value = ''
  success(t.kept)
}
</script>

<template>
  <span class="row remember">
    <IconButton :icon="Lightbulb" :label="t.remember" @click="isOpen = true" />
    <FormDialog v-if="isOpen" :title="t.remember" :send="send" @close="isOpen = false">
      <TextField v-model="text" type="textarea" :label="t.words" field="text" :placeholder="t.example" :help="t.help" />
    </FormDialog>
  </span>
</template>

<style scoped>
.remember > * {
  color: inherit;
}
</style>
