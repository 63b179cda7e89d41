<script setup lang="ts">
import { ref } from 'vue'
import { api } from '@/api'
import { refusal } from '@/api/refusal'
import { useFeedback } from '@/common/feedback'
import FormDialog from '@/common/FormDialog.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'

const emit = defineEmits<{ ran: [] }>()

const t = texts({
  title: ['Restart the local engine', '重启本地 AI 引擎'],
  action: ['Restart', '重启'],
  effect: ['Replies that are being written will break off, for all users.', '所有用户正在生成的回复都会中断。'],
  command: ['Restart command', '重启命令'],
  help: [
    'It is kept for next time. It runs on Lingshu’s machine with Lingshu’s own rights, outside the sandbox, for at most 60 seconds.',
    '命令会保存下来。它在灵枢所在的机器上以灵枢的权限运行，不受沙箱限制，最长 60 秒。',
  ],
  done: ['The restart command succeeded', '重启命令已执行成功'],
  late: ['The command was stopped after 60 seconds.', '命令运行超过 60 秒，已被终止。'],
  failed: (code: string) => [`The command failed with exit code ${code}.`, `命令执行失败，退出码为 ${code}。`],
})

const { success } = useFeedback()
const [command, output] = [ref(''), ref('')]
const stored = useLoad(async () => (command.value = (await api.get('/models/engine/command')).command))

async function restart() {
  output.value = ''
  if (command.value !== stored.data) {
    stored.data = (await api.put('/models/engine/command', { body: { command: command.value } })).command
  }
  const result = await api.post('/models/engine/restart')
  emit('ran')
  if (result.ok) return success(t.done)
  output.value = result.output
  throw refusal({ field: 'command', message: result.timed_out ? t.late : t.failed(String(result.exit_code ?? '–')) })
}
</script>

<template>
  <FormDialog :title="t.title" :action="t.action" :width="540" :send="restart" :field-of="{ no_command: 'command' }">
    <p class="muted">{{ t.effect }}</p>
    <LoadState :load="stored">
      <TextField
        v-model="command"
        :label="t.command"
        field="command"
        placeholder="systemctl restart ollama"
        :help="t.help"
        spellcheck="false"
      />
    </LoadState>
    <pre v-if="output">{{ output }}</pre>
  </FormDialog>
</template>

<style scoped>
pre {
  max-height: 200px;
  padding: 8px;
  overflow: auto;
  border-radius: 6px;
  background: var(--sunken);
}
</style>
