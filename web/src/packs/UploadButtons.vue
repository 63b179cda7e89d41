<!-- Adds a pack from a zip, a SKILL.md or a folder. One whose name is taken becomes a new version, once confirmed. -->
<script setup lang="ts">
import { FolderUp, Upload } from '@lucide/vue'
import { useFileDialog } from '@vueuse/core'
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { api } from '@/api'
import { ApiError, describeError } from '@/api/error'
import { useFeedback } from '@/common/feedback'
import { texts } from '@/language'
import { contentOf, type Pack } from './packs'

const emit = defineEmits<{ uploaded: [pack: Pack] }>()

const t = texts({
  file: ['Upload a zip or SKILL.md', '上传 zip 或 SKILL.md'],
  folder: ['Upload a folder', '上传文件夹'],
  title: ['Save it as a new version?', '保存为新版本？'],
  keeps: [
    'The earlier versions stay, and the new scripts get the keys that the pack has been given.',
    '之前的版本仍会保留；新的脚本可以读到已交给该技能包的密钥。',
  ],
  replace: ['Save as a new version', '保存为新版本'],
  tooLarge: (most: number) => [`This can be at most ${most} MB.`, `大小不能超过 ${most} MB。`],
  zipIt: [' Upload it as a zip instead.', '请压缩成 zip 后上传。'],
})

/** In MiB. A folder travels as JSON, which holds less. */
const [LARGEST_FILE, LARGEST_FOLDER] = [20, 5]

const { attempt, confirm } = useFeedback()
const isBusy = ref(false)

async function upload(send: (replace: boolean) => Promise<Pack>) {
  isBusy.value = true
  await attempt(async () => {
    const pack = await send(false).catch(async (error: unknown) => {
      if (!(error instanceof ApiError && error.code === 'name_taken')) throw error
      return (await confirm(t.title, `${describeError(error)}\n${t.keeps}`, t.replace)) && send(true)
    })
    if (pack) emit('uploaded', pack)
  })
  isBusy.value = false
}

function checkSize(files: File[], most: number, remedy = '') {
  const total = files.reduce((sum, { size }) => sum + size, 0)
  if (total > most * 2 ** 20) throw new ApiError(413, 'too_large', t.tooLarge(most) + remedy)
}

async function sendFile(file: File, replace: boolean) {
  checkSize([file], LARGEST_FILE)
  const query = { name: file.name, replace }
  return api.post('/packs/upload', { params: { query }, body: '', bodySerializer: () => file })
}

async function sendFolder(all: File[], replace: boolean) {
  const wanted = all.filter(({ webkitRelativePath }) => !webkitRelativePath.includes('/.git/'))
  checkSize(wanted, LARGEST_FOLDER, t.zipIt)
  const entries = wanted.map(async (file) => [file.webkitRelativePath, await contentOf(file)] as const)
  return api.post('/packs', { body: { files: Object.fromEntries(await Promise.all(entries)), replace } })
}

const filePicker = useFileDialog({ multiple: false, reset: true, accept: '.zip,.skill,.md' })
const folderPicker = useFileDialog({ directory: true, reset: true })

filePicker.onChange((chosen) => {
  const file = chosen?.[0]
  if (file) void upload((replace) => sendFile(file, replace))
})
folderPicker.onChange((chosen) => {
  const files = [...(chosen ?? [])]
  if (files.length) void upload((replace) => sendFolder(files, replace))
})
</script>

<template>
  <NButton :loading="isBusy" @click="filePicker.open()">
    <template #icon><Upload :size="15" /></template>
    {{ t.file }}
  </NButton>
  <NButton :disabled="isBusy" @click="folderPicker.open()">
    <template #icon><FolderUp :size="15" /></template>
    {{ t.folder }}
  </NButton>
</template>
