<script setup lang="ts">
import { ref } from 'vue'
import { api } from '@/api'
import FormDialog from '@/common/FormDialog.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'

const emit = defineEmits<{ saved: []; close: [] }>()

const t = texts({
  title: ['Add servers from JSON', '从 JSON 添加服务器'],
  add: ['Add', '添加'],
  help: [
    'Paste it from the server’s instructions, and put your own key in. Keys are stored encrypted. Only an admin may add a server that has a “command”; its first start can take a minute.',
    '从服务器的说明文档中复制，并填入你自己的密钥。密钥会加密保存。带有“command”的服务器只有管理员可以添加，首次启动可能需要一分钟。',
  ],
})

const EXAMPLE = `{
  "mcpServers": {
    "crm": { "url": "https://crm.example.com/mcp" }
  }
}`
const json = ref('')

async function add() {
  await api.post('/mcp-servers', { body: { json: json.value } })
  emit('saved')
}
</script>

<template>
  <FormDialog :title="t.title" :action="t.add" :width="600" :send="add" @close="emit('close')">
    <TextField
      v-model="json"
      class="pasted"
      label="JSON"
      field="json"
      type="textarea"
      spellcheck="false"
      autofocus
      required
      :placeholder="EXAMPLE"
      :help="t.help"
    />
  </FormDialog>
</template>

<style scoped>
.pasted :deep(.n-input) {
  min-height: 190px;
  font-family: var(--mono);
}
</style>
