import { texts } from '@/language'

export const fileWords = texts({
  top: ['All files', '全部文件'],
  newFolder: ['New folder', '新建文件夹'],
  move: ['Rename or move', '重命名或移动'],
  noName: ['Enter a name.', '请填写名称。'],
})
